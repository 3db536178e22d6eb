import ts from 'typescript';

/** Keeps the names of field types inside `src/core/fields`: other code asks a type's traits. */
export const noFieldTypeNames = {
  meta: {
    type: 'problem',
    schema: [],
    messages: {
      askTrait:
        'Do not test or list the names of field types. Ask a trait: see src/core/fields/field-type.ts.',
    },
  },
  create(context) {
    const services = context.sourceCode.parserServices;
    const report = (node) => context.report({ node, messageId: 'askTrait' });
    const bare = (node) => (node.type === 'TSAsExpression' ? bare(node.expression) : node);

    function stringsOf(type) {
      return (type.isUnion() ? type.types : [type]).flatMap((one) =>
        one.isStringLiteral() ? one.value : [],
      );
    }

    // "text" and "date" also name other things, such as the kinds of value. "longtext" names only a field type.
    function namesIn(node) {
      const names = stringsOf(services.getTypeAtLocation(bare(node)));
      return names.includes('longtext') ? names : null;
    }

    /** Two fields may be compared by their types, since that names none. */
    const isFixed = (node) => stringsOf(services.getTypeAtLocation(node)).length === 1;

    return {
      'BinaryExpression[operator=/^[!=]==?$/]'(node) {
        const { left, right } = node;
        if ((isFixed(right) && namesIn(left)) || (isFixed(left) && namesIn(right))) report(node);
      },
      'BinaryExpression[operator="in"]'(node) {
        if (namesIn(node.left)) report(node);
      },
      SwitchStatement(node) {
        if (namesIn(node.discriminant)) report(node.discriminant);
      },
      'CallExpression[callee.property.name=/^(includes|indexOf|has|test|startsWith|endsWith)$/]'(node) {
        const isCache = services.getTypeAtLocation(node.callee.object).symbol?.name === 'Map';
        if (!isCache && [node.callee.object, ...node.arguments].some(namesIn)) report(node);
      },
      'ArrayExpression > Literal[value="longtext"]': report,
      // A table with an entry for every type is fine, because the compiler asks for a new type's entry.
      'MemberExpression[computed=true]'(node) {
        const names = namesIn(node.property);
        if (!names) return;
        const table = services.getTypeAtLocation(node.object);
        const isOptional = (name) =>
          !table.getProperty(name) || table.getProperty(name).flags & ts.SymbolFlags.Optional;
        if (names.some(isOptional)) report(node);
      },
    };
  },
};
