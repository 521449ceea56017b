const RESERVED_HOST = /(?:^|\.)(?:example\.(?:com|net|org|edu)|example|test|invalid|tld)$/;
const STAND_IN_HOST =
  /(?:^|\.)(?:your-[\w-]+|(?:your|my-?|our-?|some-?)(?:domain|company|site|website|server|host|org|app|project|instance)(?:-?name)?|x{3,})\./;

const TEMPLATES = [
  /[{}<>…]|%7B[\w.-]+%7D|%3C[\w.-]+%3E|\/\[[\w.-]+\]/i,
  /\$[A-Z_(]|%[sd](?![\da-f])|[/=]\*(?:$|[.&])|\/\/\*/,
  // Not the three dots of a comparison, nor a colon inside a name.
  /[/=]\.{3}|\.{3}$|\/:[a-z_]\w*(?:$|[/?.])/i,
  /[/=](?:your[-_]?(?:user|name|org|repo|project|account|company|team|id|key|token|api)[\w-]*|x{3,}|path\/to)(?:$|[/?&.])/i,
  /[/=](?:YOUR_\w+|OWNER|ORG|USER(?:NAME)?|REPO|[A-Z]+_(?:ID|NAME|KEY|TOKEN))(?:$|[/?&.])/,
  /\/(?:user(?:name)?|owner|org)\/(?:repo|repository|project)(?:$|[/?.])/,
];

/** A domain that is reserved for examples, or one that the reader is to replace. */
export function isExampleHost(host: string): boolean {
  return RESERVED_HOST.test(host) || STAND_IN_HOST.test(host);
}

/** Whether the reader, or a template, is to fill in part of an address. */
export function isTemplated(address: string): boolean {
  return TEMPLATES.some((template) => template.test(address));
}
