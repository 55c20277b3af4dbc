import {
  declare,
  field,
  fieldText,
  keyedLiteral,
  lastName,
  literalOf,
  type FrontEnd,
  type Handler,
} from '../read-tree.js';

const type: Handler = (node, { sheet, line }) => {
  sheet.name('classes', lastName(fieldText(node, 'name')), line);
  const base = field(node, 'superclass')?.firstNamedChild;
  if (base) sheet.mark(`extends ${base.text.split(/[([]/)[0]}`, line);
};

const method: Handler = (node, visit) => declare('functions', node, visit);

export const ruby: FrontEnd = {
  grammar: 'ruby',
  handlers: {
    class: type,
    module: type,
    method,
    singleton_method: method,
    // Bundler loads gems without a `require`, so their constants are the only trace of use.
    constant: (node, { sheet, line }) => sheet.mention(node.text, line),
    call(node, { sheet, line }) {
      if (field(node, 'receiver')) return;
      const name = fieldText(node, 'method') ?? '';
      const argument = (): string | undefined =>
        literalOf(field(node, 'arguments')?.firstNamedChild);
      if (name === 'require') sheet.import(argument(), line);
      else if (name === 'require_relative') sheet.import(`./${argument() ?? ''}`, line);
      else if (name === 'raise') sheet.mark('throw', line);
      else if (
        /^(get|post|put|patch|delete)$/.test(name) &&
        field(node, 'block') &&
        argument()?.startsWith('/')
      )
        sheet.mark('route', line);
    },
    assignment(node, { sheet, line }) {
      const target = field(node, 'left');
      if (!target || !/^(constant|identifier|instance_variable)$/.test(target.type)) return;
      const literal = literalOf(field(node, 'right'));
      sheet.literal(target.text, literal, line);
      if (target.type !== 'constant') sheet.name('variables', target.text, line);
      // `Point = Struct.new(...)` names a class.
      else if (literal !== undefined || !/[a-z]/.test(target.text))
        sheet.name('constants', target.text, line);
    },
    pair: keyedLiteral,
    rescue(node, { sheet, line }) {
      sheet.mark('catch', line);
      const catchesAll = /^(StandardError|Exception)?$/.test(fieldText(node, 'exceptions') ?? '');
      const isExplained = node.text.includes('#') || node.nextSibling?.type === 'comment';
      if (catchesAll && !field(node, 'body') && !isExplained) sheet.swallowedError(line);
    },
  },
};
