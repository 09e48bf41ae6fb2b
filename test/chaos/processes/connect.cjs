// Opens a database as an app would, with each driver's defaults. Only the driver in use is loaded.
const ignore = () => {};
const READ = 'select id from effects order by position';

function redis(client) {
  return {
    client: client.on('error', ignore),
    store: (load) => load('redis').redisStore(client),
    maxKeptBytes: 256 * 2 ** 20,
    close: () => client.disconnect(),
  };
}

/** `effect` is the handler's write, made inside `store.transaction`. Redis has no such thing. */
const CONNECT = {
  SQLite(file) {
    const database = new (require('libsql'))(file);
    return {
      store: (load) => load('sql').sqliteStore(database),
      create: () => database.exec('create table effects (position integer primary key, id text)'),
      effect: (tx, id) => void tx.prepare('insert into effects (id) values (?)').run(id),
      effects: () => database.prepare(READ).all(),
      close: () => database.close(),
    };
  },

  Redis: (url) => redis(new (require('ioredis').Redis)(url)),

  'Redis Sentinel': (options) => redis(new (require('ioredis').Redis)(options)),

  'Redis Cluster': (seeds) => redis(new (require('ioredis').Cluster)(seeds)),

  PostgreSQL(connectionString) {
    const pool = new (require('pg').Pool)({ connectionString }).on('error', ignore);
    return {
      store: (load) => load('sql').postgresStore(pool),
      create: () => pool.query('create table effects (position serial primary key, id text)'),
      effect: (tx, id) => tx.query('insert into effects (id) values ($1)', [id]),
      effects: async () => (await pool.query(READ)).rows,
      close: () => pool.end(),
    };
  },

  MySQL(url) {
    const pool = require('mysql2/promise').createPool(url);
    return {
      // On a URL it sends a batch and its commit at once. The releases take only a pool.
      store: (load, takesUrl) => load('sql').mysqlStore(takesUrl ? url : pool),
      create: () => pool.query('create table effects (position serial primary key, id text)'),
      effect: (tx, id) => tx.query('insert into effects (id) values (?)', [id]),
      effects: async () => (await pool.query(READ))[0],
      close: () => pool.end(),
    };
  },
};

/** What follows a comma in a database's name is the server's business. */
module.exports = (name, address) => CONNECT[name.split(',')[0]](address);
