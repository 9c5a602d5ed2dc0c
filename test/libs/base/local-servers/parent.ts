// Stands in for `pricewatch serve`: prints its databases' URLs, and stops them when its input ends.
import { startLocalServers } from '#base/local-servers';
import { setOnlyUser } from '#store';

const servers = await startLocalServers({
  setOnlyUser,
  ...JSON.parse(process.argv[2]),
  progress: console.error,
});
process.on('SIGINT', () => console.log('draining'));
process.stdin.resume().on('end', () => servers.stop());
console.log(JSON.stringify(servers));
