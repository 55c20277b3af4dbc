import type { Node } from 'web-tree-sitter';
import {
  catchClause,
  childOfType,
  declare,
  field,
  fieldText,
  lastName,
  literalOf,
  marks,
  takesServices,
  type FrontEnd,
  type Handler,
} from '../read-tree.js';

function hasModifier(node: Node, ...modifiers: string[]): boolean {
  return node.namedChildren.some(
    (child) => child.type === 'modifier' && modifiers.includes(child.text),
  );
}

const constructor: Handler = (node, { sheet, line }) => {
  if (takesServices(childOfType(node, 'parameter_list'))) sheet.mark('constructor-injection', line);
};

const type: Handler = (node, visit) => {
  declare('classes', node, visit);
  constructor(node, visit);
  for (const base of childOfType(node, 'base_list')?.namedChildren ?? [])
    visit.sheet.mark(`extends ${lastName(base.text)}`, visit.line);
};

const variables: Handler = (node, visit) => {
  const isLocal = node.type === 'local_declaration_statement';
  const isConstant = hasModifier(node, 'const');
  for (const declarator of childOfType(node, 'variable_declaration')?.namedChildren ?? []) {
    if (declarator.type !== 'variable_declarator') continue;
    visit.sheet.literal(
      fieldText(declarator, 'name'),
      literalOf(declarator.lastNamedChild),
      visit.line,
    );
    // Fields are cased by their visibility, and local constants either way.
    if (isLocal !== isConstant) declare(isLocal ? 'variables' : 'constants', declarator, visit);
  }
};

export const csharp: FrontEnd = {
  grammar: 'c-sharp',
  handlers: {
    using_directive: (node, { sheet, line }) => sheet.import(node.lastNamedChild?.text, line),
    class_declaration: type,
    interface_declaration: type,
    struct_declaration: type,
    record_declaration: type,
    enum_declaration: type,
    constructor_declaration: constructor,
    attribute: (node, { sheet, line }) => sheet.mark(`@${lastName(fieldText(node, 'name'))}`, line),
    method_declaration(node, visit) {
      const isTest = /^\[(Fact|Theory|Test)/.test(childOfType(node, 'attribute_list')?.text ?? '');
      // Designers name event handlers `button_Click`.
      const isHandler = fieldText(node, 'parameters')?.includes('EventArgs');
      if (!isHandler && !hasModifier(node, 'override', 'extern'))
        declare(isTest ? 'tests' : 'functions', node, visit);
    },
    field_declaration: variables,
    local_declaration_statement: variables,
    invocation_expression(node, { sheet, line }) {
      if (/^Map(Get|Post|Put|Patch|Delete)$/.test(fieldText(field(node, 'function'), 'name') ?? ''))
        sheet.mark('route', line);
    },
    catch_clause: catchClause,
    throw_statement: marks('throw'),
    await_expression: marks('await'),
  },
};
