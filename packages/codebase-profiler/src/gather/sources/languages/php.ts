import {
  catchClause,
  childOfType,
  declare,
  declares,
  field,
  fieldText,
  keyedLiteral,
  lastName,
  literalOf,
  marks,
  takesServices,
  type FrontEnd,
  type Handler,
} from '../read-tree.js';

const type: Handler = (node, visit) => {
  declare('classes', node, visit);
  const base = childOfType(node, 'base_clause')?.firstNamedChild;
  if (base) visit.sheet.mark(`extends ${lastName(base.text)}`, visit.line);
};

export const php: FrontEnd = {
  grammar: 'php',
  handlers: {
    namespace_use_declaration(node, { sheet, line }) {
      const prefix = childOfType(node, 'namespace_name')?.text;
      for (const clause of node.descendantsOfType('namespace_use_clause')) {
        const name = clause.firstNamedChild?.text.replace(/^\\/, '');
        sheet.import(prefix ? `${prefix}\\${name}` : name, line);
      }
    },
    class_declaration: type,
    interface_declaration: type,
    trait_declaration: type,
    enum_declaration: type,
    attribute: (node, { sheet, line }) => sheet.mark(`@${lastName(node.text)}`, line),
    function_definition: declares('functions'),
    method_declaration(node, visit) {
      const name = fieldText(node, 'name') ?? '';
      if (name === '__construct' && takesServices(field(node, 'parameters')))
        visit.sheet.mark('constructor-injection', visit.line);
      if (!name.startsWith('__')) declare('functions', node, visit);
    },
    const_element(node, { sheet, line }) {
      sheet.name('constants', node.firstNamedChild?.text, line);
      sheet.literal(node.firstNamedChild?.text, literalOf(node.lastNamedChild), line);
    },
    assignment_expression(node, { sheet, line }) {
      const target = field(node, 'left');
      if (target?.type !== 'variable_name') return;
      sheet.name('variables', target.text.slice(1), line);
      sheet.literal(target.text.slice(1), literalOf(field(node, 'right')), line);
    },
    array_element_initializer: keyedLiteral,
    catch_clause: catchClause,
    throw_expression: marks('throw'),
  },
};
