#include "lang/rust/manifests.h"

#include "rewright/syntax/tokens.h"
#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
#include "rewright/text/path.h"
#include "rewright/text/word_list.h"

namespace rewright::lang::rust {

bool is_cargo_manifest(std::string_view path) { return is_named(path, "Cargo.toml"); }

bool Setting::is_path() const {
  if (table.find("metadata") != std::string::npos || table == "features") return false;
  if (table == "package") return is_among(key, "build readme license-file workspace");
  return key == "path" ||
         (table == "workspace" && is_among(key, "members default-members exclude"));
}

std::vector<Setting> settings_in(const syntax::Document& manifest) {
  std::vector<Setting> settings;
  const syntax::Tokens& tokens = manifest.tokens();
  const std::string_view text = manifest.text();
  Setting current;
  for (size_t at = 0; at < tokens.all.size(); ++at) {
    const syntax::Token& token = tokens.all[at];
    if (tokens[at] == "[" && line_begin(text, token.begin) == token.begin) {
      current.table =
          Span{token.begin, std::min(text.find(']', token.begin), text.size())}.of(text);
      std::erase(current.table, '[');
    } else if (tokens[at] == "=") {
      const size_t end = skip_back_while(text, token.begin, is_blank);
      current.key =
          Span{skip_back_while(text, end, [](char c) { return is_name_byte(c) || c == '-'; }), end}
              .of(text);
    } else if (const syntax::Region* string = manifest.region_at(token.begin);
               string != nullptr && tokens[at + 1] != "=") {
      settings.push_back({current.table, current.key, string->body});
    }
  }
  return settings;
}

}  // namespace rewright::lang::rust
