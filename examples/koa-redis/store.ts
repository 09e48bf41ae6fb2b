import { Redis } from 'ioredis';
import { redisStore } from 'tmailr-webhook/redis';

export const redis = new Redis(process.env.REDIS_URL || 'redis://127.0.0.1:6379');
redis.on('error', (error) => console.error('Redis:', error.message));

export const store = redisStore(redis);

/** The web process and the worker meet under this name. */
export const name = 'mail';
