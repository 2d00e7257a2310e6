// Prints the definitions that tree-sitter finds, as rows for TestOracle:
//
//     find DIR -name '*.rs' | node oracle.cjs tree-sitter-rust.wasm
//
// It needs web-tree-sitter on NODE_PATH, and skips files with syntax errors.
const fs = require('fs');
const { Parser, Language } = require('web-tree-sitter');

const functions = /^((generator_)?function_(declaration|definition|item)|(method|constructor|compact_constructor|destructor|operator|conversion_operator|init|deinit|subscript|indexer)_declaration|method|singleton_method|method_definition|local_function_statement|secondary_constructor|anonymous_initializer)$/;
const values = /^(arrow_function|function_expression|generator_function|class)$/;
const types = /^((abstract_class|class|interface|enum|record|struct|trait|object|protocol|annotation_type)_declaration|(class|struct|union|enum)_specifier|(struct|enum|union|trait|impl|mod)_item|class_definition|namespace_definition|companion_object|enum_constant|class|module|internal_module)$/;
const fixedNames = { secondary_constructor: 'constructor', anonymous_initializer: 'init', init_declaration: 'init', deinit_declaration: 'deinit', subscript_declaration: 'subscript', indexer_declaration: 'this' };

const field = (node, ...names) => names.map(name => node.childForFieldName(name)).find(Boolean);

function ownName(node) {
  if (fixedNames[node.type]) return fixedNames[node.type];
  if (/operator_declaration/.test(node.type)) return 'operator' + field(node, 'operator', 'type').text;
  if (node.type === 'impl_item') return field(node, 'type').text.replace(/<.*/s, '').match(/\w*$/)[0];
  let name = field(node, 'declarator', 'name');
  while (name && /declarator$/.test(name.type)) name = field(name, 'declarator') ?? name.lastNamedChild;
  if (node.type === 'destructor_declaration') return '~' + name.text;
  if (!name && node.parent.type === 'type_definition') name = field(node.parent, 'declarator');
  return name?.text.replace(/(?<=operator .*)\(.*/s, '');
}

// boundName is the name that a JavaScript value is assigned to.
function boundName({ parent }) {
  if (!/^(variable_declarator|assignment_expression|assignment_pattern|pair|(public_)?field_definition|export_statement)$/.test(parent.type)) return;
  const target = field(parent, 'left', 'key', 'name', 'property');
  if (/subscript|computed|pattern/.test(target?.type)) return;
  return target?.text.replace(/\.prototype\b/, '').replace(/^(this\.|module\.)?(exports(\.|$))?/, '');
}

function visit(file, node, outer, script) {
  const isValue = script && values.test(node.type);
  const isFunction = functions.test(node.type) || (isValue && node.type !== 'class');
  const kind = isFunction ? 'function' : node.parent && types.test(node.type) && 'type';
  const bodiless = /_specifier|enum_constant/.test(node.type) ? !field(node, 'body') : kind === 'type' && node.text.endsWith(';');
  let name = (isValue || (script && node.type === 'object')) && boundName(node);
  if (!name && kind && !bodiless && !(node.type === 'namespace_definition' && /php$/.test(file))) name = ownName(node);
  if (name) {
    if (!/operator/.test(name)) name = name.replace(/(?<=\w)<.*>/s, '');
    outer = [...outer, name.replace(/::/g, '.').replace(/^["'`.]|["'`]$/g, '').replace(/(?<=operator.*)\s+|\n/g, '')];
    const first = node.parent.type === 'decorated_definition' ? node.parent : node;
    if (kind) console.log([file, first.startPosition.row + 1, node.endPosition.row + 1, kind, outer.join('.')].join('|'));
  }
  for (const child of node.namedChildren) visit(file, child, outer, script);
}

(async () => {
  await Parser.init();
  const parser = new Parser().setLanguage(await Language.load(process.argv[2]));
  for (const file of fs.readFileSync(0, 'utf8').split('\n').filter(Boolean)) {
    const tree = parser.parse(fs.readFileSync(file, 'utf8'));
    if (!tree.rootNode.hasError) visit(file, tree.rootNode, [], /\.[cm]?[jt]sx?$/.test(file));
    tree.delete();
  }
})();
