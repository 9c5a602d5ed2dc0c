import { MongoClient } from 'mongodb';

/** For a server of our own. Anybody could have left a user in data that once ran without a password. */
export async function setOnlyUser(url: string, name: string, pwd: string): Promise<void> {
  const client = new MongoClient(url);
  try {
    const admin = client.db('admin');
    await admin.collection('system.users').deleteMany({});
    await admin.command({ createUser: name, pwd, roles: ['root'] });
  } finally {
    await client.close();
  }
}
