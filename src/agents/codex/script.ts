// Codex's `exec` tool takes JavaScript that calls the real tools. This reads the calls off its syntax tree,
// folding constants and unrolling loops over literal lists. Nothing of the script is ever run.

import {
  parse,
  type AnyNode,
  type CallExpression,
  type MemberExpression,
  type ObjectExpression,
} from "acorn";
import type { Json } from "../../base/json.ts";
import { ANY_TEXT } from "../../event/partial-text.ts";
import {
  builtInResult,
  Closure,
  joined,
  memberOf,
  ScriptScope,
  sum,
  toJson,
  toText,
  type ScriptValue,
} from "./script-values.ts";

export interface ScriptCall {
  readonly tool: string;
  readonly input: Json;
  /** False inside a branch, or a loop of unknown length. */
  readonly isCertain: boolean;
}

const MAX_NODES_VISITED = 200_000;
const BRANCHING = new Set(
  `IfStatement ConditionalExpression LogicalExpression SwitchStatement CatchClause
  WhileStatement DoWhileStatement ForStatement ForInStatement`.split(/\s+/),
);
/** The parts of a branching node that are always evaluated. */
const CONDITIONS = new Set(["test", "left", "discriminant", "init"]);

/** Undefined if the script cannot be read. */
export function callsInScript(source: string): ScriptCall[] | undefined {
  try {
    const program = parse(source, {
      ecmaVersion: "latest",
      allowAwaitOutsideFunction: true,
      allowReturnOutsideFunction: true,
      allowImportExportEverywhere: true,
    });
    return new CallFinder().find(program);
  } catch (error) {
    if (error instanceof SyntaxError || error instanceof RangeError) return undefined;
    throw error;
  }
}

class CallFinder {
  readonly #calls: ScriptCall[] = [];
  readonly #closures: Closure[] = [];
  readonly #entered = new Set<AnyNode>();
  #returned: ScriptValue[] = [];
  #visited = 0;
  #isCertain = true;

  find(program: AnyNode): ScriptCall[] {
    this.#value(program, new ScriptScope());
    // A function that was handed to unknown code may have been called by it.
    for (const closure of this.#closures)
      if (!closure.wasCalled) this.#perhaps(() => this.#enter(closure, []));
    return this.#calls;
  }

  #perhaps(visit: () => void): void {
    const before = this.#isCertain;
    this.#isCertain = false;
    visit();
    this.#isCertain = before;
  }

  #value(node: AnyNode | null | undefined, scope: ScriptScope): ScriptValue {
    if (++this.#visited > MAX_NODES_VISITED) throw new RangeError("The script is too long to follow.");
    switch (node?.type) {
      case undefined:
        return ANY_TEXT;
      case "Literal":
        return node.regex || node.bigint ? ANY_TEXT : (node.value as ScriptValue);
      case "Identifier":
        return scope.get(node.name);
      case "TemplateLiteral":
        return this.#template(node, "cooked", scope);
      case "TaggedTemplateExpression":
        return this.#template(node.quasi, "raw", scope);
      case "BinaryExpression":
        return sum(node.operator, this.#value(node.left, scope), this.#value(node.right, scope));
      case "ArrayExpression":
        return this.#list(node.elements, scope);
      case "ObjectExpression":
        return this.#object(node, scope);
      case "MemberExpression":
        return memberOf(this.#value(node.object, scope), this.#key(node.property, node.computed, scope));
      case "AwaitExpression":
        return this.#value(node.argument, scope);
      case "CallExpression":
        return this.#call(node, scope);
      case "ArrowFunctionExpression":
      case "FunctionExpression":
      case "FunctionDeclaration": {
        const closure = new Closure(node, scope);
        this.#closures.push(closure);
        if (node.id) scope.declare(node.id.name, closure);
        return closure;
      }
      default:
        if (node) this.#statement(node, scope);
        return ANY_TEXT;
    }
  }

  #statement(node: AnyNode, scope: ScriptScope): void {
    switch (node.type) {
      case "Program":
      case "BlockStatement": {
        const inner = new ScriptScope(scope);
        const isHoisted = (child: AnyNode): boolean => child.type === "FunctionDeclaration";
        for (const child of node.body) if (isHoisted(child)) this.#value(child, inner);
        for (const child of node.body) if (!isHoisted(child)) this.#value(child, inner);
        return;
      }
      case "VariableDeclarator":
        return this.#bind(node.id, this.#value(node.init, scope), scope);
      case "AssignmentExpression": {
        const right = this.#value(node.right, scope);
        const value =
          node.operator === "=" ? right : sum(node.operator[0], this.#value(node.left, scope), right);
        return this.#change(node.left, this.#isCertain ? value : ANY_TEXT, scope);
      }
      case "UpdateExpression":
        return this.#change(node.argument, ANY_TEXT, scope);
      case "ReturnStatement":
        return void this.#returned.push(this.#value(node.argument, scope));
      case "ForOfStatement": {
        const variable = node.left.type === "VariableDeclaration" ? node.left.declarations[0]?.id : node.left;
        return void this.#forEach(this.#value(node.right, scope), (item) => {
          const inner = new ScriptScope(scope);
          this.#bind(variable, item, inner);
          return this.#value(node.body, inner);
        });
      }
      default:
        return this.#children(node, scope);
    }
  }

  #children(node: AnyNode, scope: ScriptScope): void {
    // A counter has changed by the time that the body's calls matter.
    const entries =
      node.type === "ForStatement"
        ? Object.entries({ init: null, update: null, ...node })
        : Object.entries(node);
    for (const [part, children] of entries) {
      const visit = (): void =>
        [children]
          .flat()
          .filter(isNode)
          .forEach((child) => this.#value(child, scope));
      if (BRANCHING.has(node.type) && !CONDITIONS.has(part)) this.#perhaps(visit);
      else visit();
    }
  }

  #forEach(list: ScriptValue, visit: (item: ScriptValue, index: ScriptValue) => ScriptValue): ScriptValue {
    if (Array.isArray(list)) return list.map((item, index) => visit(item, index));
    this.#perhaps(() => visit(ANY_TEXT, ANY_TEXT));
    return ANY_TEXT;
  }

  #bind(pattern: AnyNode | null | undefined, value: ScriptValue, scope: ScriptScope): void {
    if (pattern?.type === "Identifier") scope.declare(pattern.name, value);
    if (pattern?.type === "AssignmentPattern") this.#bind(pattern.left, value, scope);
    if (pattern?.type === "RestElement") this.#bind(pattern.argument, ANY_TEXT, scope);
    if (pattern?.type === "ArrayPattern") {
      pattern.elements.forEach((element, index) =>
        this.#bind(element, memberOf(value, String(index)), scope),
      );
    }
    if (pattern?.type !== "ObjectPattern") return;
    for (const part of pattern.properties) {
      if (part.type === "RestElement") this.#bind(part, ANY_TEXT, scope);
      else this.#bind(part.value, memberOf(value, this.#key(part.key, part.computed, scope)), scope);
    }
  }

  /** Changing a part of a value makes the whole of it unknown. */
  #change(target: AnyNode, value: ScriptValue, scope: ScriptScope): void {
    if (target.type === "Identifier") scope.assign(target.name, value);
    if (target.type === "MemberExpression") this.#change(target.object, ANY_TEXT, scope);
  }

  #key(node: AnyNode, isComputed: boolean, scope: ScriptScope): string {
    return node.type === "Identifier" && !isComputed ? node.name : toText(this.#value(node, scope));
  }

  #template(node: AnyNode & { type: "TemplateLiteral" }, form: "raw" | "cooked", scope: ScriptScope): string {
    const values = node.expressions.map((expression) => toText(this.#value(expression, scope)));
    return joined(node.quasis.flatMap((quasi, index) => [quasi.value[form] ?? "", values[index] ?? ""]));
  }

  #list(nodes: readonly (AnyNode | null)[], scope: ScriptScope): ScriptValue[] {
    return nodes.map((node) => this.#value(node, scope));
  }

  #object(node: ObjectExpression, scope: ScriptScope): ScriptValue {
    const object = new Map<string, ScriptValue>();
    for (const part of node.properties) {
      if (part.type === "Property") {
        object.set(this.#key(part.key, part.computed, scope), this.#value(part.value, scope));
        continue;
      }
      const spread = this.#value(part.argument, scope);
      if (spread instanceof Map) spread.forEach((value, key) => object.set(key, value));
    }
    return object;
  }

  #call({ callee, arguments: nodes }: CallExpression, scope: ScriptScope): ScriptValue {
    if (callee.type === "MemberExpression") return this.#method(callee, nodes, scope);
    const target = this.#value(callee, scope);
    const values = this.#list(nodes, scope);
    return target instanceof Closure ? this.#enter(target, values) : ANY_TEXT;
  }

  #method(callee: MemberExpression, nodes: readonly AnyNode[], scope: ScriptScope): ScriptValue {
    const owner = this.#value(callee.object, scope);
    const name = this.#key(callee.property, callee.computed, scope);
    const values = this.#list(nodes, scope);
    const [first = new Map()] = values;
    if (callee.object.type === "Identifier" && callee.object.name === "tools") {
      this.#calls.push({ tool: name, input: toJson(first), isCertain: this.#isCertain });
    } else if ((name === "map" || name === "forEach") && first instanceof Closure) {
      return this.#forEach(owner, (item, index) => this.#enter(first, [item, index]));
    } else if (/^(?:push|pop|shift|unshift|splice|sort|reverse)$/.test(name)) {
      const isKnownPush = name === "push" && this.#isCertain && Array.isArray(owner);
      this.#change(callee.object, isKnownPush ? [...owner, ...values] : ANY_TEXT, scope);
    }
    return builtInResult(name, owner, values);
  }

  #enter(closure: Closure, values: readonly ScriptValue[]): ScriptValue {
    const { body, params } = closure.node;
    if (this.#entered.has(body)) return ANY_TEXT;
    closure.wasCalled = true;
    const scope = new ScriptScope(closure.scope);
    params.forEach((param, index) => this.#bind(param, values[index] ?? ANY_TEXT, scope));
    const outerReturned = this.#returned;
    const returned: ScriptValue[] = (this.#returned = []);
    this.#entered.add(body);
    const value = this.#value(body, scope);
    this.#entered.delete(body);
    this.#returned = outerReturned;
    return returned.length === 1 ? (returned[0] ?? null) : value;
  }
}

function isNode(value: unknown): value is AnyNode {
  return typeof value === "object" && value !== null && "type" in value;
}
