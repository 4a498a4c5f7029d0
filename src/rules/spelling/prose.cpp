#include "rewright/rules/prose.h"

#include <algorithm>

#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
#include "rules/spelling/stretches.h"
#include "rules/spelling/word_shapes.h"

namespace rewright::rules {
namespace spelling {
namespace {

template <typename Test>
Span run_around(std::string_view text, Span word, Test test) {
  return {skip_back_while(text, word.begin, test), skip_while(text, word.end, test)};
}

/// Where the first URL in a token begins, or npos.
size_t url_offset(std::string_view token) {
  size_t first = std::min(token.find("www."), token.find("mailto:"));
  if (const size_t mark = token.find("://"); mark != std::string_view::npos) {
    first = std::min(first, skip_back_while(token, mark, is_alnum));
  }
  return first;
}

/// The word that one space parts from this one, or empty.
std::string_view word_before(std::string_view text, Span word) {
  if (byte_at(text, word.begin - 1) != ' ') return {};
  return Span{skip_back_while(text, word.begin - 1, is_alpha), word.begin - 1}.of(text);
}

std::string_view word_after(std::string_view text, Span word) {
  if (byte_at(text, word.end) != ' ') return {};
  return Span{word.end + 1, skip_while(text, word.end + 1, is_alpha)}.of(text);
}

bool is_in_capitals(std::string_view word) {
  return word.size() > 1 && std::none_of(word.begin(), word.end(), is_lower);
}

}  // namespace
}  // namespace spelling

bool follows_escape(std::string_view text, Span letters) {
  return byte_at(text, letters.begin - 2) == '\\' && byte_at(text, letters.begin - 3) != '\\' &&
         is_one_of(byte_at(text, letters.begin - 1), "nrt");
}

bool is_set_off_by_case(std::string_view text, Span word) {
  if (!is_upper(text[word.begin])) return false;
  const std::string_view before = spelling::word_before(text, word);
  const std::string_view after = spelling::word_after(text, word);
  if (!spelling::is_in_capitals(word.of(text))) {
    return !before.empty() || is_upper(byte_at(after, 0));
  }
  const auto shouts = [](std::string_view neighbour) {
    return spelling::is_in_capitals(neighbour) && spelling::is_plain_english(neighbour);
  };
  return !shouts(before) && !shouts(after);
}

WordKind WordClassifier::kind_of(Span letters) {
  if (const size_t url = token_around(letters).url_begin; letters.begin >= url) {
    const bool is_in_link = url >= 2 && text_.substr(url - 2, 2) == "](";
    if (!is_in_link || !spelling::follows_closed_link(text_, letters)) return WordKind::address;
  }
  const WordKind kind = cluster_around(letters).kind;
  if (kind != WordKind::address && spelling::is_noise(text_, letters)) return WordKind::noise;
  if (kind != WordKind::word) return kind;
  const bool starts_windows_path = byte_at(text_, letters.end) == '\\' &&
                                   is_alpha(byte_at(text_, letters.end + 1)) &&
                                   !is_one_of(text_[letters.end + 1], "fnrt");
  if (starts_windows_path || byte_at(text_, letters.begin - 1) == '\\') return WordKind::address;
  return spelling::is_marked_as_name(text_, letters) ? WordKind::name : WordKind::word;
}

std::string_view WordClassifier::doubt_about(Span word) {
  if (spelling::follows_parameter_tag(text_, word)) return "it names a parameter";
  if (line_of(word).is_code) return "the line reads as code";
  if (may_be_someones_name(word)) return "it may be someone's name";
  return {};
}

bool WordClassifier::may_be_someones_name(Span word) {
  return is_upper(text_[word.begin]) && line_of(word).names_people;
}

bool WordClassifier::is_ignored(Span word) { return line_of(word).is_ignored; }

const WordClassifier::Token& WordClassifier::token_around(Span word) {
  if (token_.span.contains(word.begin)) return token_;
  const Span span = spelling::run_around(
      text_, word, [](char c) { return !is_space(c) && !is_one_of(c, "\"<>`"); });
  token_ = {span, span.begin + std::min(spelling::url_offset(span.of(text_)), span.size())};
  return token_;
}

const WordClassifier::Cluster& WordClassifier::cluster_around(Span word) {
  if (cluster_.span.contains(word.begin)) return cluster_;
  cluster_ = {spelling::run_around(text_, word, spelling::is_cluster_byte)};
  std::string_view cluster = cluster_.span.of(text_);
  // A comment's marker and a sentence's full stop are no part of it.
  if (cluster.starts_with("//")) cluster.remove_prefix(cluster.find_first_not_of('/'));
  cluster = cluster.substr(0, cluster.find_last_not_of(".-") + 1);
  if (spelling::is_encoded_data(cluster)) {
    cluster_.kind = WordKind::noise;
  } else if (spelling::is_address(cluster)) {
    cluster_.kind = WordKind::address;
  } else if (spelling::is_option_or_setting(cluster) ||
             spelling::is_in_link_fragment(text_, word)) {
    cluster_.kind = WordKind::name;
  } else {
    cluster_.may_be_path =
        cluster.find('/') != std::string_view::npos && !spelling::is_choice_of_words(cluster);
  }
  return cluster_;
}

const WordClassifier::Line& WordClassifier::line_of(Span word) {
  if (line_.span.contains(word.begin)) return line_;
  const Span span = line_around(text_, word.begin);
  const std::string_view line = span.of(text_);
  line_ = {span, line.find("codespell:ignore") != std::string_view::npos,
           spelling::names_people(line), spelling::reads_as_code(line)};
  return line_;
}

const WordClassifier::Passage& WordClassifier::passage_around(Span word) {
  if (passage_.span.contains(word.begin)) return passage_;
  constexpr size_t size = 256;
  const size_t begin = word.begin - word.begin % size;
  const std::string_view with_margins = text_.substr(begin - std::min(begin, size / 2), 2 * size);
  passage_ = {{begin, begin + size}, spelling::reads_as_foreign(with_margins)};
  return passage_;
}

}  // namespace rewright::rules
