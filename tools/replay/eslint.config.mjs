// The rules of the replays in docs/accuracy.md: ESLint's recommended ones that old code
// often breaks, some on style, and its metrics.
const rules = {
  complexity: ["error", 8],
  "max-depth": ["error", 3],
  "max-lines-per-function": ["error", 60],
  "max-params": ["error", 3],
  "max-statements": ["error", 15],
};
for (const rule of `camelcase consistent-return curly default-case eqeqeq func-names guard-for-in init-declarations
  no-console no-else-return no-empty no-empty-function no-implicit-coercion no-invalid-this no-magic-numbers
  no-negated-condition no-param-reassign no-plusplus no-prototype-builtins no-shadow no-ternary no-undefined
  no-underscore-dangle no-unused-expressions no-unused-vars no-use-before-define no-useless-escape no-var
  no-warning-comments object-shorthand prefer-arrow-callback prefer-const prefer-destructuring prefer-rest-params
  prefer-template require-await require-unicode-regexp`.split(/\s+/)) {
  rules[rule] = "error";
}
export default [{ rules }];
