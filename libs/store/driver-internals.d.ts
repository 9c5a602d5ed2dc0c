// The driver ships no types for this class.
declare module 'mongodb/lib/cmap/connection.js' {
  export class Connection {
    constructor(socket: import('mongodb').Stream, options: import('mongodb').ConnectionOptions);
  }
}
