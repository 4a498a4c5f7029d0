#include "rewright/match/regex.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <array>
#include <limits>
#include <mutex>

#include "match/regex_budget.h"
#include "match/regex_syntax.h"
#include "rewright/text/ascii.h"
#include "rewright/text/unicode.h"

namespace rewright::match {
namespace {

template <auto Free>
struct Freed {
  template <typename T>
  void operator()(T* pointer) const {
    Free(pointer);
  }
};

using Code = std::unique_ptr<pcre2_code, Freed<pcre2_code_free>>;
using JitStack = std::unique_ptr<pcre2_jit_stack, Freed<pcre2_jit_stack_free>>;

PCRE2_SPTR code_units(std::string_view text) {
  return reinterpret_cast<PCRE2_SPTR>(text.empty() ? "" : text.data());
}

std::string pcre2_message(int status) {
  std::array<PCRE2_UCHAR, 256> buffer{};
  pcre2_get_error_message(status, buffer.data(), buffer.size());
  return reinterpret_cast<const char*>(buffer.data());
}

Code compile(std::string_view pattern, uint32_t flags) {
  const std::unique_ptr<pcre2_compile_context, Freed<pcre2_compile_context_free>> context(
      pcre2_compile_context_create(nullptr));
  if (!context) throw std::bad_alloc();
  pcre2_set_newline(context.get(), PCRE2_NEWLINE_LF);
  int status = 0;
  PCRE2_SIZE offset = 0;
  Code code(
      pcre2_compile(code_units(pattern), pattern.size(), flags, &status, &offset, context.get()));
  if (!code) {
    throw SyntaxError("bad regex: " + pcre2_message(status),
                      "this is PCRE2 syntax; put a backslash before a character that should stand "
                      "for itself (two in JSON), or use a \"text\" rule",
                      offset);
  }
  return code;
}

std::vector<std::string> read_group_names(const pcre2_code* code) {
  uint32_t groups = 0;
  uint32_t named = 0;
  uint32_t entry_size = 0;
  PCRE2_SPTR entry = nullptr;
  pcre2_pattern_info(code, PCRE2_INFO_CAPTURECOUNT, &groups);
  pcre2_pattern_info(code, PCRE2_INFO_NAMECOUNT, &named);
  pcre2_pattern_info(code, PCRE2_INFO_NAMEENTRYSIZE, &entry_size);
  pcre2_pattern_info(code, PCRE2_INFO_NAMETABLE, &entry);
  std::vector<std::string> names(groups + 1);
  for (; named > 0; --named, entry += entry_size) {
    names[entry[0] << 8 | entry[1]] = reinterpret_cast<const char*>(entry + 2);
  }
  return names;
}

/// Without a repeat or a recursion, the work at each byte is bounded by the pattern alone.
bool may_scan_far(std::string_view pattern) {
  for (size_t at = 0; at < pattern.size(); ++at) {
    const bool is_escape = pattern[at] == '\\';
    const char next = byte_at(pattern, at + 1);
    if (is_escape ? is_one_of(next, "gXQc") : is_one_of(pattern[at], "*+{")) return true;
    if (pattern[at] == '?' && (is_digit(next) || is_one_of(next, "R&P-"))) return true;
    if (is_escape) ++at;
  }
  return false;
}

/// The stack is address space only, until a match uses it. Most threads never need the deep one.
pcre2_jit_stack* thread_jit_stack(bool deep) {
  constexpr size_t kib = 1024;
  thread_local std::array<JitStack, 2> stacks;
  JitStack& stack = stacks[deep ? 1 : 0];
  if (!stack) stack.reset(pcre2_jit_stack_create(32 * kib, (deep ? 256 : 1) * kib * kib, nullptr));
  return stack.get();
}

int charge_budget(pcre2_callout_block* block, void* budget) {
  const bool paid =
      static_cast<RegexBudget*>(budget)->spend(block->start_match, block->current_position);
  return paid ? 0 : PCRE2_ERROR_CALLOUT;
}

}  // namespace

struct Regex::Compiled {
  std::string pattern;
  uint32_t flags = 0;
  bool scans_far = false;
  std::vector<std::string> group_names;
  Code plain;
  Code counted;
  std::once_flag plain_ready;
  std::once_flag counted_ready;

  // Machine code is made on first use, since the prefilter keeps most rules from most runs.
  // Where JIT is not available, PCRE2 interprets.
  const pcre2_code* plain_code() {
    std::call_once(plain_ready, [&] { pcre2_jit_compile(plain.get(), PCRE2_JIT_COMPLETE); });
    return plain.get();
  }

  /// With a callout before every item. Null when that makes the pattern too large for PCRE2.
  const pcre2_code* counted_code() {
    std::call_once(counted_ready, [&] {
      try {
        counted = compile(pattern, flags | PCRE2_AUTO_CALLOUT);
        pcre2_jit_compile(counted.get(), PCRE2_JIT_COMPLETE);
      } catch (const SyntaxError&) {
        counted.reset();
      }
    });
    return counted.get();
  }
};

Regex::Regex(std::string_view pattern, Options options) : compiled_(std::make_shared<Compiled>()) {
  compiled_->pattern = pattern;
  compiled_->flags = PCRE2_UTF | PCRE2_UCP | PCRE2_MULTILINE | PCRE2_NEVER_BACKSLASH_C |
                     (options.ignore_case ? PCRE2_CASELESS : 0) |
                     (options.whole ? PCRE2_ANCHORED | PCRE2_ENDANCHORED : 0);
  compiled_->plain = compile(pattern, compiled_->flags);
  compiled_->scans_far = may_scan_far(pattern);
  compiled_->group_names = read_group_names(compiled_->plain.get());
}

const std::vector<std::string>& Regex::group_names() const { return compiled_->group_names; }

Needles Regex::needles() const {
  return required_literals(compiled_->pattern, (compiled_->flags & PCRE2_CASELESS) != 0);
}

bool Regex::is_found_in(std::string_view subject) const {
  return RegexSearch(*this, subject).next();
}

struct RegexSearch::State {
  State(Regex::Compiled& compiled, std::string_view text)
      : regex(compiled),
        subject(text),
        budget(compiled.pattern.size(), text.size()),
        data(pcre2_match_data_create_from_pattern(compiled.plain.get(), nullptr)),
        context(pcre2_match_context_create(nullptr)) {
    if (!data || !context) throw std::bad_alloc();
    pcre2_jit_stack_assign(context.get(), nullptr, thread_jit_stack(false));
    pcre2_set_heap_limit(context.get(), 256 * 1024);
    const uint32_t limit = RegexBudget::safe_match_limit(regex.scans_far ? text.size() : 1000);
    if (limit == 0) {
      start_counting();
    } else {
      code = regex.plain_code();
      pcre2_set_match_limit(context.get(), limit);
    }
  }

  void start_counting() {
    constexpr uint32_t limit_without_callouts = 10'000'000;
    is_counting = true;
    code = regex.counted_code();
    pcre2_set_match_limit(context.get(), code != nullptr ? std::numeric_limits<uint32_t>::max()
                                                         : limit_without_callouts);
    pcre2_set_callout(context.get(), charge_budget, &budget);
    if (code == nullptr) code = regex.plain_code();
  }

  /// Tries again with more room when the cheap set-up was not enough.
  int match() {
    const uint32_t options = PCRE2_NO_UTF_CHECK | (follows_match ? PCRE2_NOTEMPTY_ATSTART : 0);
    while (true) {
      const int status = pcre2_match(code, code_units(subject), subject.size(), start, options,
                                     data.get(), context.get());
      if (status == PCRE2_ERROR_MATCHLIMIT && !is_counting) {
        start_counting();
      } else if (status == PCRE2_ERROR_JIT_STACKLIMIT && !has_deep_stack) {
        has_deep_stack = true;
        pcre2_jit_stack_assign(context.get(), nullptr, thread_jit_stack(true));
      } else {
        return status;
      }
    }
  }

  Regex::Compiled& regex;
  std::string_view subject;
  RegexBudget budget;
  std::unique_ptr<pcre2_match_data, Freed<pcre2_match_data_free>> data;
  std::unique_ptr<pcre2_match_context, Freed<pcre2_match_context_free>> context;
  const pcre2_code* code = nullptr;
  size_t start = 0;
  bool follows_match = false;
  bool is_counting = false;
  bool has_deep_stack = false;
};

RegexSearch::RegexSearch(const Regex& regex, std::string_view subject)
    : state_(std::make_unique<State>(*regex.compiled_, subject)) {}

RegexSearch::~RegexSearch() = default;

bool RegexSearch::next() {
  const int status = state_->match();
  if (status == PCRE2_ERROR_NOMATCH) return false;
  if (status < 0) {
    fail(
        "the regex exhausted its budget{}\n  help: avoid a repeat inside a repeat, such as (a+)+, "
        "and start with a literal or an anchor rather than a repeat; or exclude the file",
        status == PCRE2_ERROR_CALLOUT ? "" : " (" + pcre2_message(status) + ")");
  }
  const Span found = span();
  if (found.begin > found.end || found.begin < state_->start) {
    fail("\\K put the start of a match outside it\n  help: keep \\K out of look-arounds");
  }
  state_->start = found.end;
  state_->follows_match = true;
  return true;
}

Span RegexSearch::span() const {
  const PCRE2_SIZE* offsets = pcre2_get_ovector_pointer(state_->data.get());
  return {offsets[0], offsets[1]};
}

std::optional<Span> RegexSearch::group(size_t number) const {
  const PCRE2_SIZE* offsets = pcre2_get_ovector_pointer(state_->data.get()) + 2 * number;
  if (offsets[0] == PCRE2_UNSET) return std::nullopt;
  return Span{offsets[0], offsets[1]};
}

void RegexSearch::resume_at(size_t offset) {
  state_->start = skip_while(state_->subject, offset, is_continuation_byte);
}

std::string escape_regex(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (c == '\n') {
      escaped += "\\n";
      continue;
    }
    if (!is_name_byte(c)) escaped += '\\';
    escaped += c;
  }
  return escaped;
}

}  // namespace rewright::match
