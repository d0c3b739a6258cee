package classdb

import (
	"regexp"
	"strings"
)

var (
	csharpSample = regexp.MustCompile(`(?s)\[csharp.*?\[/csharp\]\n?`)
	codeSample   = regexp.MustCompile(`(?s)\[(?:codeblock|gdscript)(?: [^\]]*)?\](.*?)\[/(?:codeblock|gdscript)\]|\[code(?: [^\]]*)?\](.*?)\[/code\]`)
	docLink      = regexp.MustCompile(`\[(?:(?:method|member|param|signal|constant|enum|annotation|constructor|operator|theme_item) ([^\]]+)|([A-Z@]\w+|bool|int|float))\]`)
	webLink      = regexp.MustCompile(`\[url=[^\]]*\]|\[/?(?:url|codeblocks|i|u|s|kbd|center)\]`)
	docMarks     = strings.NewReplacer("[b]", "**", "[/b]", "**", "[br]", "\n", "[lb]", "[", "[rb]", "]")
	sentenceEnd  = regexp.MustCompile(`[.:]\n|\. [A-Z*]`)
)

// Markdown converts the BBCode of a class reference or of a doc comment, and keeps the GDScript
// form of each sample.
func Markdown(bbcode string) string {
	if !strings.Contains(bbcode, "[") {
		return strings.TrimSpace(bbcode)
	}
	prose := func(text string) string {
		return docMarks.Replace(webLink.ReplaceAllString(docLink.ReplaceAllString(text, "`$1$2`"), ""))
	}
	text := csharpSample.ReplaceAllString(bbcode, "")
	var out strings.Builder
	done := 0
	for _, at := range codeSample.FindAllStringSubmatchIndex(text, -1) {
		out.WriteString(prose(text[done:at[0]]))
		if done = at[1]; at[2] >= 0 {
			out.WriteString("```\n" + strings.Trim(text[at[2]:at[3]], "\n") + "\n```")
		} else {
			out.WriteString("`" + text[at[4]:at[5]] + "`")
		}
	}
	return strings.TrimSpace(strings.ReplaceAll(out.String()+prose(text[done:]), "\n\n", "\n"))
}

// Summary gives the first sentence of a description.
func Summary(description string) string {
	const longest = 240
	text, _, _ := strings.Cut(description, "```")
	if end := sentenceEnd.FindStringIndex(text); end != nil {
		text = text[:end[0]+1]
	}
	if text = strings.Join(strings.Fields(text), " "); len(text) > longest {
		return strings.ToValidUTF8(text[:longest], "") + "…"
	}
	return text
}
