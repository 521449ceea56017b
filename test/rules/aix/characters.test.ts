import { describeAixRule } from "./support.ts";

describeAixRule("special-characters", {
  repairs: {
    "quotes, hyphens and spaces": [
      "“It’s” read\u2011only, 5\u202Fkg, re\u00ADad.\n",
      '"It\'s" read-only, 5 kg, read.\n',
    ],
    "spaces at the ends of a line": ["\u00A0\u00A0one\u00A0\u00A0\ntwo\n", "one\ntwo\n"],
    "a quote behind a backslash": ["Open “C:\\” now.\n", 'Open "C:\\\\" now.\n'],
    "an apostrophe amid Chinese": ["他说“好”，it’s。\n", "他说“好”，it's。\n"],
    "English that quotes Chinese": ["We say “你好” to greet a guest.\n", 'We say "你好" to greet a guest.\n'],
  },
  guesses: { "a paragraph of one no-break space": ["One.\n\n\u00A0\n\nTwo.\n", "One.\n\nTwo.\n"] },
  sound: {
    dashes: "Tea — hot – 3–4 cups…\n",
    code: "Type `“a”\u00A0b`.\n\n```text\n“a\u2011b”\n```\n",
    Japanese: "彼は“はい”と言った。\u3000次。\n",
    "a string of JSON": 'So {"said": "He said “hi”"} it is.\n',
    German: "Er sagte „Hallo“.\n",
    French: "Il a dit\u00A0: «\u00A0oui\u00A0».\n",
    math: "So $a\u2011b$ holds.\n",
  },
});

describeAixRule("decorative-emoji", {
  repairs: {
    "sequences and flags": ["## 👩🏽‍🍳 🇯🇵 Cook\n", "## Cook\n"],
    "one behind a number or in bold": [
      "## 1. 🔥 Hot\n\n- **🔥 Hot**: yes\n- **🔥** Warm\n",
      "## 1. Hot\n\n- **Hot**: yes\n- Warm\n",
    ],
    keycaps: ["## 1️⃣ Boil\n\n- 2️⃣ pour\n", "## 1. Boil\n\n- 2\\. pour\n"],
    "one before what would open a list": ["- 📌 1. pinned\n", "- 1\\. pinned\n"],
    "marks that tell headings apart": ["## ❌ A global\n\n## ✅ Good form\n", "## No: A global\n\n## Good form\n"],
    "a warning among crosses": ["- ⚠️ Hot\n- ❌ Drive\n", "- Warning: Hot\n- No: Drive\n"],
    "ticks alone": ["- ✅ Pack\n- ✅ Go\n", "- Pack\n- Go\n"],
    "crosses, which would turn a ban into advice": [
      "- ❌ Use globals\n- ❌ No tests\n",
      "- No: Use globals\n- No tests\n",
    ],
  },
  sound: {
    "a key of colours": "- 🔴 late\n- 🟢 done\n",
    thumbs: "- 👍 Battery\n- 👎 Screen\n",
    "an emoji that is defined": "- 🍵 means tea\n",
    "an emoji alone": "- 🍵\n",
    "signs that are text": "- © The kitchen\n- → next\n",
    "one in a sentence": "## Tea 🍵\n\n🍵 It is hot.\n",
  },
});
