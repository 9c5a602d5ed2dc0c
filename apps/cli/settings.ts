import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { z } from 'zod';
import { defaultDataDir } from '#base/local-servers';
import { DURATION_FORMAT, parseDurationMs } from '#base/schedule';
import { isLoopback } from '#base/urls';
import { createAddressGuard } from '#reading/fetch';
import { providerIn } from './provider-settings.js';

const ECB_RATES_URL = 'https://www.ecb.europa.eu/stats/eurofxref/eurofxref-hist-90d.xml';
const PLATFORM_VARIABLES = [
  'KUBERNETES_SERVICE_HOST',
  'K_SERVICE',
  'AWS_EXECUTION_ENV',
  'DYNO',
  'FLY_APP_NAME',
];
const LOG_LEVELS = ['debug', 'info', 'warn', 'error', 'silent'] as const;

function duration(least: string, most: string) {
  const [leastMs, mostMs] = [least, most].map(parseDurationMs) as [number, number];
  const allowed = `must be ${DURATION_FORMAT}, from ${least} to ${most}`;
  return z
    .string()
    .transform(parseDurationMs)
    .pipe(z.number(allowed).min(leastMs, allowed).max(mostMs, allowed));
}

function number(least: number, most: number, kind: 'number' | 'whole number') {
  const allowed = `must be a ${kind} from ${least} to ${most}`;
  const inRange = z.number(allowed).min(least, allowed).max(most, allowed);
  return z
    .string()
    .transform(Number)
    .pipe(kind === 'number' ? inRange : inRange.int(allowed));
}

const cidrs = z.string().transform((list, context) => {
  const ranges = list.split(',').flatMap((range) => range.trim() || []);
  try {
    createAddressGuard(ranges);
  } catch (error) {
    context.addIssue(
      `must be comma-separated CIDRs, such as 10.0.0.0/8,127.0.0.1/32 (${(error as Error).message})`,
    );
  }
  return ranges;
});

const httpUrl = z.url({ protocol: /^https?$/, error: 'must be an http:// or https:// URL' });
const token = z.string().regex(/^[ -~]+$/, 'must be printable ASCII, as it is sent in a header');
const claimValues = z.string().transform((list) => list.split(',').flatMap((value) => value.trim() || []));

// Messages never quote a value: URLs and tokens hold secrets.
const environment = z.object({
  REDIS_URL: z.url({ protocol: /^rediss?$/, error: 'must be a redis:// or rediss:// URL' }).optional(),
  MONGODB_URL: z
    .string()
    .regex(/^mongodb(\+srv)?:\/\/./, 'must be a mongodb:// or mongodb+srv:// URL')
    .optional(),
  PRICEWATCH_DATA_DIR: z.string().default(defaultDataDir),
  PRICEWATCH_HOST: z.string().default('127.0.0.1'),
  PRICEWATCH_PORT: number(0, 65_535, 'whole number').default(8080),
  PRICEWATCH_ADMIN_TOKEN: token.optional(),
  PRICEWATCH_SECRET_KEY: z
    .string()
    .min(32, 'must have 32 characters or more. Make one with: openssl rand -hex 32')
    .refine((key) => !existsSync(key), "must be the key itself, not a file's name")
    .optional(),
  PRICEWATCH_PUBLIC_URL: httpUrl
    .refine((url) => !/[?#@]/.test(url), 'must have no user, query or fragment')
    // It is written into the page and into a cookie.
    .refine(
      (url) => /^(\/[\w.~-]+)*\/*$/.test(URL.parse(url)?.pathname ?? ''),
      'must have a path of only letters, digits and . _ ~ -, such as /prices',
    )
    .transform((url) => new URL(url).href.replace(/\/+$/, ''))
    .optional(),
  PRICEWATCH_OIDC_ISSUER: z
    .string()
    .refine(
      (url) =>
        URL.canParse(url) && (url.startsWith('https://') || (url.startsWith('http://') && isLoopback(url))),
      'must be an https:// URL, or an http:// one on loopback',
    )
    .optional(),
  PRICEWATCH_OIDC_CLIENT_ID: z.string().optional(),
  PRICEWATCH_OIDC_CLIENT_SECRET: z.string().optional(),
  PRICEWATCH_OIDC_NAME: z.string().optional(),
  PRICEWATCH_OIDC_SCOPES: z.string().optional(),
  PRICEWATCH_OIDC_ROLE_CLAIM: z.string().optional(),
  PRICEWATCH_OIDC_ADMINS: claimValues.optional(),
  PRICEWATCH_OIDC_EDITORS: claimValues.optional(),
  PRICEWATCH_OIDC_READERS: claimValues.optional(),
  PRICEWATCH_OIDC_TRUST_EMAIL: z.stringbool('must be true or false').optional(),
  PRICEWATCH_URL: httpUrl.optional(),
  PRICEWATCH_TOKEN: token.optional(),
  PRICEWATCH_ALLOW_PRIVATE: cidrs.default([]),
  PRICEWATCH_SHOP_RATE: number(0.001, 1_000_000, 'number').default(1),
  PRICEWATCH_MIN_INTERVAL: duration('1s', '366d').prefault('1m'),
  PRICEWATCH_SOCIAL_VALIDITY: duration('0s', '366d').prefault('10m'),
  PRICEWATCH_PATTERN_VALIDITY: duration('0s', '366d').prefault('7d'),
  PRICEWATCH_FETCH_TIMEOUT: duration('1s', '2m').prefault('20s'),
  PRICEWATCH_BROWSER: z.string().optional(),
  PRICEWATCH_CONCURRENCY: number(1, 10_000, 'whole number').default(128),
  PRICEWATCH_CHECK_LOG_RETENTION: duration('0s', '366d').prefault('1d'),
  PRICEWATCH_EVIDENCE_RETENTION: duration('1d', '3660d').prefault('180d'),
  PRICEWATCH_WATCH_METRICS: number(0, 1000, 'whole number').default(0),
  PRICEWATCH_RATES_URL: httpUrl.default(ECB_RATES_URL),
  PRICEWATCH_SMTP_URL: z
    .url({ protocol: /^smtps?$/, hostname: /./, error: 'must be an smtp:// or smtps:// URL' })
    .optional(),
  PRICEWATCH_SMTP_FROM: z
    .string()
    .regex(
      /^(.*<[^\s<>@]+@[^\s<>@]+>|[^\s<>@]+@[^\s<>@]+)$/,
      'must be an address, such as Prices <prices@example.com>',
    )
    .optional(),
  PRICEWATCH_LOG_LEVEL: z.enum(LOG_LEVELS, `must be one of ${LOG_LEVELS.join(', ')}`).default('info'),
});

export type Environment = z.output<typeof environment>;

/** Throws an error that names each bad setting and what it allows. An empty setting is an unset one. */
export function readSettings(variables: NodeJS.ProcessEnv) {
  const set = Object.entries(variables).flatMap(([key, value]) =>
    value?.trim() ? [[key, value.trim()]] : [],
  );
  const { data: env, error } = environment.safeParse(Object.fromEntries(set));
  if (error)
    throw new Error(error.issues.map(({ path, message }) => `${String(path[0])} ${message}.`).join('\n'));
  const { PRICEWATCH_SMTP_URL: smtpUrl, PRICEWATCH_SMTP_FROM: from } = env;
  if (smtpUrl && !from) throw new Error('PRICEWATCH_SMTP_FROM must be set with PRICEWATCH_SMTP_URL.');
  return {
    redisUrl: env.REDIS_URL,
    mongodbUrl: env.MONGODB_URL,
    dataDir: resolve(env.PRICEWATCH_DATA_DIR),
    host: env.PRICEWATCH_HOST,
    port: env.PRICEWATCH_PORT,
    adminToken: env.PRICEWATCH_ADMIN_TOKEN,
    secretKey: env.PRICEWATCH_SECRET_KEY,
    /** Kubernetes, Cloud Run, ECS, Heroku or Fly.io, where a disk that looks lasting may not be. */
    hasFleetingDisk: set.some(([name]) => PLATFORM_VARIABLES.includes(name ?? '')),
    /** Where people reach the service. It may have a path, and ends in no slash. */
    publicUrl: env.PRICEWATCH_PUBLIC_URL ?? null,
    provider: providerIn(env),
    serviceUrl: env.PRICEWATCH_URL,
    token: env.PRICEWATCH_TOKEN,
    allowPrivate: env.PRICEWATCH_ALLOW_PRIVATE,
    shopRate: env.PRICEWATCH_SHOP_RATE,
    minIntervalMs: env.PRICEWATCH_MIN_INTERVAL,
    socialValidityMs: env.PRICEWATCH_SOCIAL_VALIDITY,
    patternValidityMs: env.PRICEWATCH_PATTERN_VALIDITY,
    fetchTimeoutMs: env.PRICEWATCH_FETCH_TIMEOUT,
    browser: env.PRICEWATCH_BROWSER,
    concurrency: env.PRICEWATCH_CONCURRENCY,
    checkLogRetentionMs: env.PRICEWATCH_CHECK_LOG_RETENTION,
    evidenceRetentionMs: env.PRICEWATCH_EVIDENCE_RETENTION,
    watchMetrics: env.PRICEWATCH_WATCH_METRICS,
    ratesUrl: env.PRICEWATCH_RATES_URL,
    smtp: smtpUrl && from ? { url: smtpUrl, from } : null,
    logLevel: env.PRICEWATCH_LOG_LEVEL,
    /** Where programs are looked for. */
    path: variables.PATH,
    /** `HTTPS_PROXY` and its relatives, in either case. */
    proxyVariables: Object.fromEntries(set.filter(([name]) => /^(https?|no)_proxy$/i.test(name ?? ''))),
  };
}

export type Settings = ReturnType<typeof readSettings>;
