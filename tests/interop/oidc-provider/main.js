'use strict'
// main.js PORT REDIRECT_URL PEOPLE_FILE: a real OpenID Connect provider on loopback. The file maps each person's id to
// their claims, and is read again for every request. Its sign-in page takes the id and any password.

const { readFileSync } = require('node:fs')

const [port, redirectUrl, peopleFile] = process.argv.slice(2)

function findAccount(_context, id) {
  const claims = JSON.parse(readFileSync(peopleFile, 'utf8'))[id]
  return claims && { accountId: id, claims: () => ({ ...claims, sub: id }) }
}

import('oidc-provider').then(({ default: Provider }) => {
  const provider = new Provider(`http://127.0.0.1:${port}`, {
    clients: [{
      client_id: 'leto',
      client_secret: 'a secret: with + and %',
      redirect_uris: [redirectUrl],
      grant_types: ['authorization_code', 'refresh_token', 'urn:ietf:params:oauth:grant-type:device_code'],
    }],
    claims: { profile: ['preferred_username', 'groups'], email: ['email'] },
    features: { deviceFlow: { enabled: true } },
    pkce: { required: () => true },
    rotateRefreshToken: true,
    findAccount,
  })
  provider.listen(Number(port), '127.0.0.1', () => console.log('ready'))
})
