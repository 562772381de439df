// @ts-check
// Follows an app's configuration until its input ends. Arguments: URL APP SECRET CACHE_FOLDER. It cannot sign.
'use strict'

const apollo = require('ctrip-apollo')

/** @typedef {Record<string, string>} Items */

/** @type {(what: string, before: Items, after: Items) => void} */
const report = (what, before, after) => {
  const keys = Object.keys({ ...before, ...after }).filter(key => before[key] !== after[key]).sort()
  console.log([what, ...keys.map(key => `${key}=${after[key] ?? '-'}`)].join(' '))
}

const [host, appId, , cachePath] = process.argv.slice(2)
// After a second failure the client's own policy would wait for ten seconds.
const pollingRetryPolicy = () => ({ delay: 200 })
const namespace = apollo({ host, appId, cachePath, ip: '127.0.0.1', pollingRetryPolicy }).namespace('application')

namespace.on('updated', (/** @type {{oldConfig: Items, newConfig: Items}} */ event) =>
  report('change', event.oldConfig, event.newConfig))
namespace.ready().then(() => report('loaded', {}, namespace.config()))
process.stdin.on('end', () => process.exit(0)).resume()
