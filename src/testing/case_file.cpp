#include "testing/case_file.h"

#include <map>
#include <sstream>
#include <stdexcept>

namespace rewright::testing {
namespace {

struct Directive {
  std::string verb;
  std::string rest;
  std::vector<std::string> body;
};

std::vector<Directive> read_directives(const std::string& path) {
  std::vector<Directive> directives;
  std::istringstream lines(read_file(path));
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("%% ")) {
      const size_t space = std::min(line.find(' ', 3), line.size());
      directives.push_back(
          {line.substr(3, space - 3), line.substr(std::min(space + 1, line.size()))});
    } else if (!directives.empty()) {
      directives.back().body.push_back(line);
    }
  }
  return directives;
}

std::vector<std::string> quoted_words(const std::string& text) {
  std::vector<std::string> words(1);
  char quote = 0;
  for (const char c : text) {
    if (quote == 0 ? c == '"' || c == '\'' : c == quote) {
      quote = quote == 0 ? c : '\0';
    } else if (c == ' ' && quote == 0) {
      words.emplace_back();
    } else {
      words.back() += c;
    }
  }
  return words;
}

std::string unescaped(const std::string& text) {
  static const std::map<char, char> simple = {{'n', '\n'}, {'r', '\r'}, {'t', '\t'},
                                              {'f', '\f'}, {'0', '\0'}, {'\\', '\\'}};
  std::string bytes;
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] != '\\') {
      bytes += text[at];
    } else if (text.at(++at) == 'x') {
      bytes += static_cast<char>(std::stoi(text.substr(at + 1, 2), nullptr, 16));
      at += 2;
    } else {
      bytes += simple.at(text[at]);
    }
  }
  return bytes;
}

void add_case_file(Case& spec, Directive directive) {
  std::vector<std::string> names = quoted_words(directive.rest);
  const bool is_bytes = names.size() > 1 && names.back() == "bytes";
  if (is_bytes) names.pop_back();
  spec.has_bytes |= is_bytes;
  while (!directive.body.empty() && directive.body.back().empty()) directive.body.pop_back();

  std::string& before = spec.before[names.front()];
  std::string& after = spec.after[names.back()];
  for (std::string& line : directive.body) {
    line.resize(std::max<size_t>(line.size(), 2), ' ');
    if (!line.starts_with("  ") && !line.starts_with("- ") && !line.starts_with("+ ")) {
      throw std::runtime_error(spec.title + ": a line has no marker: " + line);
    }
    const std::string content = is_bytes ? unescaped(line.substr(2)) : line.substr(2) + '\n';
    if (line[0] != '+') before += content;
    if (line[0] != '-') after += content;
  }
}

}  // namespace

std::vector<Case> read_cases(const std::string& path) {
  std::vector<Case> cases;
  for (const Directive& directive : read_directives(path)) {
    const auto& [verb, rest, body] = directive;
    if (verb == "case") cases.push_back({rest});
    Case& spec = cases.at(cases.size() - 1);
    if (verb == "file") {
      add_case_file(spec, directive);
    } else if (verb == "transform") {
      for (const std::string& line : body) spec.transform += line + '\n';
    } else if (verb == "setup") {
      spec.setup.push_back(rest);
    } else if (verb == "says") {
      spec.says.push_back(rest);
    } else if (verb == "finding" || verb == "skipped") {
      spec.findings.emplace_back(verb).append(" ").append(rest);
    } else if (verb == "unlisted" && !rest.empty()) {
      spec.lists_findings = false;
    } else if (verb == "verify") {
      spec.verify.push_back(rest);
    } else if (verb == "run") {
      spec.run = rest;
    } else if (verb == "exit") {
      spec.exit = std::stoi(rest);
    } else if (verb == "once") {
      spec.once = true;
    } else if (verb != "case") {
      throw std::runtime_error(spec.title + ": unknown directive " + verb);
    }
  }
  return cases;
}

}  // namespace rewright::testing
