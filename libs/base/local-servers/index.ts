export { defaultDataDir, defaultInstallDir } from './folders.js';
export { writePrivateFile } from './private-files.js';
export { runningMongodbUrl } from './running.js';
export { startLocalServers } from './start.js';
