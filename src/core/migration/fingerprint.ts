import Big from 'big.js';
import type { Rule } from '../definition/model.ts';
import { comparedFieldsOf, conditionOf } from '../definition/parts.ts';
import { entityKey, fieldKey, schemaKey, type SchemaKey } from '../definition/schema-keys.ts';
import { comparesEmails, type Expression } from '../expression/expression.ts';
import { RecordValue, type Value } from '../expression/values.ts';
import { ignoresCase } from '../fields/field-types.ts';

function literalText(value: Value): unknown {
  return value instanceof Big ? value.toString() : value instanceof RecordValue ? value.id : value;
}

/**
 * Gives expressions of two definitions the same text if they must have the same value on every record.
 * `identity` gives a part the same name in both definitions, unless its values change.
 */
export class Fingerprints {
  constructor(
    private readonly identity: (key: SchemaKey) => string,
    private readonly timezone: string,
  ) {}

  of(expression: Expression | null): string {
    return JSON.stringify(expression && this.spell(expression, []));
  }

  ofRule(rule: Rule): string {
    const options = Object.values(rule).filter((value) => typeof value === 'boolean');
    const expressions = [conditionOf(rule), rule.when, rule.warn].map((one) => this.of(one));
    const events = rule.kind === 'check' ? rule.on : [];
    return JSON.stringify([
      rule.kind,
      comparedFieldsOf(rule).map((field) => [this.identity(fieldKey(field)), ignoresCase(field)]),
      options,
      events,
      expressions,
    ]);
  }

  private spell(node: Expression, items: string[]): unknown[] {
    const inner = node.kind === 'each' ? [...items, node.variable] : items;
    return [
      node.kind,
      this.particulars(node, items),
      ...node.operands.map((operand) => this.spell(operand, inner)),
    ];
  }

  private particulars(node: Expression, items: string[]): unknown {
    switch (node.kind) {
      case 'literal':
        return literalText(node.value);
      case 'variable':
        return items.includes(node.name) ? items.indexOf(node.name) : node.name;
      case 'has_role':
        return this.identity(schemaKey('role', node.role));
      case 'field':
        return node.field.formula ? this.spell(node.field.formula, []) : this.identity(fieldKey(node.field));
      case 'related':
        return this.identity(fieldKey(node.list.via));
      case 'table':
        return this.identity(entityKey(node.entity));
      case 'tree':
        return [node.direction, this.identity(fieldKey(node.ref))];
      case 'equal':
        return [node.nullsEqual, comparesEmails(node)];
      case 'one_of':
        return comparesEmails(node);
      case 'compare':
        return node.operator;
      case 'call':
      case 'calendar':
        return [
          node.name,
          [node, ...node.operands].some(({ type }) => type.kind === 'datetime') && this.timezone,
        ];
      case 'each':
      case 'reduce':
        return node.operation;
      default:
        return null;
    }
  }
}
