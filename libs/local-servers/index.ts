export { defaultDataDir, defaultInstallDir } from '../base/local-servers/folders.js';
export { writePrivateFile } from '../base/local-servers/private-files.js';
export {
  findServerPrograms,
  type ProgramSearch,
  type ServerPrograms,
} from '../base/local-servers/programs.js';
export { type Server, type ServerOptions, startMongod, startRedis } from '../base/local-servers/server.js';
export {
  type LocalServers,
  type LocalServersOptions,
  startLocalServers,
} from '../base/local-servers/start.js';
