import { once } from 'node:events';
import { buffer } from 'node:stream/consumers';
import PostalMime from 'postal-mime';
import { SMTPServer } from 'smtp-server';

/** An SMTP server that keeps what it accepts. `admit` may throw to refuse a recipient, or wait to stall. */
export async function startMailServer() {
  const mails = [];
  const mailServer = { admit: async (_address: string): Promise<unknown> => null };
  const server = new SMTPServer({
    disabledCommands: ['STARTTLS'],
    allowInsecureAuth: true,
    disableReverseLookup: true,
    closeTimeout: 100,
    onAuth: ({ username, password }, _session, done) =>
      password === 'p@ss' ? done(null, { user: username }) : done(new Error('Wrong password')),
    onRcptTo: ({ address }, _session, done) => void mailServer.admit(address).then(() => done(), done),
    async onData(stream, { envelope }, done) {
      const mail = await PostalMime.parse(await buffer(stream));
      mails.push({ ...mail, recipients: envelope.rcptTo.map(({ address }) => address) });
      done();
    },
  });
  // A sender that is killed resets its connection.
  server.on('error', () => null);
  const socket = server.listen(0, '127.0.0.1');
  await once(socket, 'listening');
  return Object.assign(mailServer, {
    url: `smtp://prices:p%40ss@127.0.0.1:${socket.address().port}`,
    mailsTo: (address: string) => mails.filter(({ recipients }) => recipients.includes(address)),
    close: () => new Promise((resolve) => server.close(resolve)),
  });
}
