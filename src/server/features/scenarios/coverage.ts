import type { Action, App, Grant, Rule } from '../../../core/definition/model.ts';
import type { Observer } from '../../records/write/transaction.ts';

export interface Unexercised {
  kind: 'rule' | 'action' | 'grant';
  description: string;
  line: number;
}

/** Records which of the definition's rules, actions and grants the scenarios have exercised. */
export class Coverage implements Observer {
  private readonly seen = new Set<object | null>();

  broken(rule: Rule): void {
    this.seen.add(rule);
  }

  ran(action: Action): void {
    this.seen.add(action);
  }

  granted(grants: Grant[]): void {
    for (const grant of grants) this.seen.add(grant.written);
  }

  unexercised(app: App): Unexercised[] {
    const missed: Unexercised[] = [];
    for (const entity of app.entities.values()) {
      for (const rule of entity.rules) {
        const code =
          rule.ruleMessage && rule.ruleMessage.code !== 'RULE_BROKEN' ? ` (${rule.ruleMessage.code})` : '';
        if (rule.line && !this.seen.has(rule))
          missed.push({
            kind: 'rule',
            description: `${rule.kind} on ${entity.name}${code}`,
            line: rule.line,
          });
      }
      for (const action of entity.actions.values()) {
        if (!this.seen.has(action))
          missed.push({ kind: 'action', description: `${entity.name}.${action.name}`, line: action.line });
      }
    }
    for (const { written, inherited, can, entity } of [...app.roles.values()].flatMap(
      (role) => role.grants,
    )) {
      if (!written || inherited || this.seen.has(written)) continue;
      missed.push({
        kind: 'grant',
        description: `${written.role} can ${[...can].join(', ')} ${entity.name}`,
        line: written.line,
      });
    }
    return missed.sort((a, b) => a.line - b.line);
  }
}
