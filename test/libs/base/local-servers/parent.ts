// Stands in for `pricewatch serve`: prints its databases' URLs, and stops them when its input ends.
import { startLocalServers } from '#base/local-servers';

const servers = await startLocalServers({ ...JSON.parse(process.argv[2]), progress: console.error });
process.on('SIGINT', () => console.log('draining'));
process.stdin.resume().on('end', () => servers.stop());
console.log(JSON.stringify(servers));
