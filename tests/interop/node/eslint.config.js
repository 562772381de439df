'use strict'

const faults = ['eqeqeq', 'no-undef', 'no-unused-vars', 'no-unreachable', 'no-shadow', 'no-var', 'prefer-const']

module.exports = [{
  languageOptions: { sourceType: 'commonjs', globals: { console: 'readonly', process: 'readonly' } },
  rules: Object.fromEntries(faults.map(rule => [rule, 'error'])),
}]
