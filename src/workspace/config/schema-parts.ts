/** The part of JSON Schema that the config needs. */
export interface Schema {
  readonly description?: string;
  readonly type?: "object" | "array" | "string" | "integer" | "number" | "boolean";
  readonly enum?: readonly (string | boolean | number)[];
  readonly minimum?: number;
  readonly maximum?: number;
  readonly minLength?: number;
  /** Text must match it. The `title` then says what is expected. */
  readonly pattern?: string;
  readonly title?: string;
  readonly default?: unknown;
  readonly items?: Schema;
  /** A value, or else a list or a number. */
  readonly anyOf?: readonly [Schema, Schema];
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly propertyNames?: { readonly enum: readonly string[] };
  readonly required?: readonly string[];
  /** A schema here is that of the values under keys of the user's choice. */
  readonly additionalProperties?: false | Schema;
}

export const TEXT: Schema = { type: "string", minLength: 1 };

export const oneOrMany = (description: string, item: Schema): Schema => ({
  description,
  anyOf: [item, { type: "array", items: item }],
});

export const mapping = (description: string, properties: Record<string, Schema>): Schema => ({
  description,
  type: "object",
  properties,
  additionalProperties: false,
});
