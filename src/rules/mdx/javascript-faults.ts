/** `font-size: 2em` as `{{ fontSize: "2em" }}`. */
export function styleAsObject(value: string): string {
  const properties = value.split(/;(?![^(]*\))/).flatMap((declaration) => {
    const [, property, setting = ""] = /^\s*([\w-]+)\s*:(.*)$/s.exec(declaration) ?? [];
    const key = property?.startsWith("--")
      ? `"${property}"`
      : property?.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
    return key ? [`${key}: ${JSON.stringify(setting.trim())}`] : [];
  });
  return `{{ ${properties.join(", ")} }}`;
}
