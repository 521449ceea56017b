export const CLASSES = { pageBreak: "page-break", note: "note", citation: "cite-note" } as const;

/** Makes what pandoc's HTML reader cannot, or only in some versions: page breaks and footnotes. */
export const FILTER = `
local BREAKS = {
  docx = { "openxml", '<w:p><w:r><w:br w:type="page"/></w:r></w:p>' },
  typst = { "typst", "#colbreak()" },
}
local notes = {}

local function on_div(div)
  if div.classes:includes("${CLASSES.pageBreak}") then return pandoc.RawBlock(table.unpack(BREAKS[FORMAT])) end
  if div.classes:includes("${CLASSES.note}") then
    notes[div.attributes.note] = div.content
    return {}
  end
end

local function on_span(span)
  if span.classes:includes("${CLASSES.citation}") then return pandoc.Note(notes[span.attributes.note]) end
end

-- Older versions leave typst to turn two hyphens into a dash.
local function on_str(str)
  if FORMAT ~= "typst" or not str.text:find("%-[-?]") then return nil end
  local parts = {}
  for words, hyphens in str.text:gmatch("([^-]*)(%-*)") do
    table.insert(parts, pandoc.Str(words))
    table.insert(parts, pandoc.RawInline("typst", ("\\\\-"):rep(#hyphens)))
  end
  return parts
end

return { { Div = on_div }, { Span = on_span }, { Str = on_str } }
`;
