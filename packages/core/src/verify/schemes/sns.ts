import { createPublicKey, randomUUID, sign } from 'node:crypto';
import { isRecord } from '../../base/checks.js';
import { invalidOptions, WebhookError } from '../../base/errors.js';
import { tryParseJson } from '../../base/json.js';
import { defaultClock } from '../window.js';
import type { Scheme } from './scheme.js';
import { editJson } from './shared/edit-json.js';
import { field, usableType } from './shared/fields.js';
import * as rules from './shared/option-rules.js';
import { emptyOk, provider } from './shared/provider.js';
import { checkRsa, pemPrivateKey } from './shared/public-keys.js';
import { malformed, mismatch, missing, readDate } from './shared/reading.js';
import * as remote from './shared/remote-keys.js';

export interface SnsSchemeOptions extends remote.FetchingSchemeOptions {
  /** Your topics. Amazon signs for all of its customers, so a signature alone proves nothing. */
  topicArns: readonly string[];
  /** Takes the address that confirms a subscription. By default the receiver visits it. */
  onSubscribe?: (url: string, topicArn: string) => unknown;
}

const TOPIC = /^arn:(aws[a-z-]*):sns:([a-z]+(?:-[a-z]+)+-\d+):\d+:[\w.-]+$/;

const RULES: rules.Rules<SnsSchemeOptions> = {
  ...remote.FETCHING_RULES,
  topicArns: rules.list(rules.text(TOPIC, 'like arn:aws:sns:REGION:ACCOUNT:NAME')),
  onSubscribe: rules.FUNCTION,
};

const SIGNED = [
  'Message',
  'MessageId',
  'Subject',
  'SubscribeURL',
  'Timestamp',
  'Token',
  'TopicArn',
  'Type',
];
const DIGESTS = new Map<unknown, string>([
  ['1', 'sha1'],
  ['2', 'sha256'],
]);

/** From the topic's own region. A pattern for any region would admit customers' S3 buckets too. */
function hostOf(topicArn: string): string {
  const [, partition, region] = TOPIC.exec(topicArn) ?? [];
  return `sns.${region}.amazonaws.com${partition === 'aws-cn' ? '.cn' : ''}`;
}

/** The address to fetch, or `undefined` unless `text` names one of Amazon's own certificates. */
export function snsCertificateUrl(topicArn: string, text: unknown): string | undefined {
  const url = remote.urlOn([hostOf(topicArn)], text);
  return url && /^\/[\w-]+\.pem$/.test(url.href.slice(url.origin.length)) ? url.href : undefined;
}

function signedText(envelope: unknown): string {
  return SIGNED.map((name) => {
    const value = field(envelope, name);
    if (value === undefined || value === null) return '';
    // With a line break in a later field, the end of a signed Message could pass for other fields.
    if (typeof value !== 'string' || (name !== 'Message' && value.includes('\n'))) {
      throw malformed(`The message's ${name} is not one line of text.`);
    }
    return `${name}\n${value}\n`;
  }).join('');
}

/** SES has two formats, and any other message is just a notification. */
function typeOf(envelope: unknown): unknown {
  const text = field(envelope, 'Message');
  const message = typeof text === 'string' ? tryParseJson(Buffer.from(text)) : undefined;
  return (
    usableType(field(message, 'eventType')) ??
    usableType(field(message, 'notificationType')) ??
    field(envelope, 'Type')
  );
}

export function snsScheme(options: SnsSchemeOptions): Scheme<never> {
  rules.checkOptions('snsScheme', options, RULES, ['topicArns']);
  const { name = 'sns', fetch, onSubscribe = (url) => remote.download(url, fetch) } = options;
  const topicArns = [...options.topicArns];
  const certificates = new remote.RemoteKeys(
    createPublicKey,
    fetch,
    /\/SimpleNotificationService-/,
  );

  function topicOf(envelope: unknown): string {
    const topic = topicArns.find((arn) => arn === field(envelope, 'TopicArn'));
    if (topic) return topic;
    throw mismatch("The message's TopicArn is not one of the topicArns option.");
  }

  async function subscribe(envelope: unknown): Promise<void> {
    const topic = topicOf(envelope);
    const url = remote.urlOn([hostOf(topic)], field(envelope, 'SubscribeURL'));
    if (!url) throw new WebhookError('invalid_payload', "SubscribeURL is not Amazon's.");
    try {
      await onSubscribe(url.href, topic);
    } catch (cause) {
      throw remote.unavailable(`The subscription to ${topic} could not be confirmed.`, cause);
    }
  }

  return provider<never>({
    name,
    provider: 'sns',
    signing: {
      signatureHeaders: [],

      async verify({ body }, _keys, { now } = defaultClock()) {
        const envelope = tryParseJson(body);
        const signature = field(envelope, 'Signature');
        if (typeof signature !== 'string') {
          throw missing('The body is not JSON with a Signature. Turn raw message delivery off.');
        }
        const digest = DIGESTS.get(field(envelope, 'SignatureVersion'));
        if (!digest) throw malformed('SignatureVersion must be "1" or "2".');
        const time = readDate(field(envelope, 'Timestamp'), 'Timestamp');
        const text = signedText(envelope);
        const url = snsCertificateUrl(topicOf(envelope), field(envelope, 'SigningCertURL'));
        if (!url) throw mismatch("SigningCertURL is not Amazon's, in the topic's region.");
        checkRsa(await certificates.get(url, now), digest, text, signature);
        return time;
      },

      /** The body is the envelope. What it lacks is filled in, and its time is replaced. */
      sign({ body, secrets: [secret], now, id = randomUUID() }) {
        const given = tryParseJson(body);
        if (!isRecord(given)) throw invalidOptions('To sign as sns, body must be a JSON object.');
        const topic = usableType(given.TopicArn) ?? String(topicArns[0]);
        const usual = {
          Type: 'Notification',
          MessageId: id,
          TopicArn: topic,
          SigningCertURL: `https://${hostOf(topic)}/SimpleNotificationService-test.pem`,
          SignatureVersion: '2',
        };
        const lacking = Object.entries(usual).filter(([name]) => !(name in given));
        const filled = { ...Object.fromEntries(lacking), Timestamp: new Date(now).toISOString() };
        const envelope: Record<string, unknown> = { ...given, ...filled };
        const text = Buffer.from(signedText(envelope));
        const digest = DIGESTS.get(envelope.SignatureVersion);
        const Signature = sign(digest, text, pemPrivateKey('sns', secret)).toString('base64');
        return {
          headers: { 'content-type': 'text/plain; charset=UTF-8' },
          body: editJson(body, { ...filled, Signature }),
        };
      },
    },
    graceSeconds: 3600,
    storeTimeoutMs: 12_000,
    identify: (envelope) => ({ id: field(envelope, 'MessageId'), type: typeOf(envelope) }),

    async handshake(envelope, { warn }) {
      const type = field(envelope, 'Type');
      if (type === 'SubscriptionConfirmation') await subscribe(envelope);
      // This has a SubscribeURL too, and a visit would undo what someone has just chosen.
      else if (type === 'UnsubscribeConfirmation') warn(`Unsubscribed from ${topicOf(envelope)}.`);
      else return undefined;
      return emptyOk();
    },
  });
}
