#include "match/literal_engine.h"

#ifdef REWRIGHT_HAS_VECTORSCAN

#include <hs.h>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <exception>
#include <numeric>
#include <unordered_set>

namespace rewright::match {
namespace {

/// A thread's working memory, grown to suit every database that it has met.
class Scratch {
 public:
  Scratch() = default;
  ~Scratch() { hs_free_scratch(scratch_); }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  hs_scratch_t* fit_for(const hs_database_t* database, uint64_t serial) {
    if (!fitted_.contains(serial)) {
      if (hs_alloc_scratch(database, &scratch_) != HS_SUCCESS) throw std::bad_alloc();
      fitted_.insert(serial);
    }
    return scratch_;
  }

 private:
  hs_scratch_t* scratch_ = nullptr;
  std::unordered_set<uint64_t> fitted_;
};

class Vectorscan : public LiteralEngine {
 public:
  Vectorscan(const std::vector<Literal>& literals, hs_database_t* database, size_t longest)
      : literals_(literals), database_(database, hs_free_database), longest_(longest) {}

  // Vectorscan 5.4.9 can miss a literal at the very end of a buffer, so the last bytes are scanned
  // in a padded copy.
  void scan(std::string_view text, const Found& found) const override {
    constexpr size_t padding = 64;
    const size_t split = text.size() - std::min(text.size(), padding);
    if (split > 0 && !scan_piece(text, {*this, found, 0, {0, split}})) return;

    const size_t tail_begin = split - std::min(split, longest_);
    thread_local std::string tail;
    tail.assign(text.substr(tail_begin)).append(padding, '\0');
    scan_piece(tail, {*this, found, tail_begin, {split, text.size()}});
  }

 private:
  struct Piece {
    const Vectorscan& engine;
    const Found& found;
    size_t offset = 0;
    Span last_bytes;  ///< Only matches whose last byte lies here are this piece's to report.
    std::exception_ptr thrown;
  };

  static int on_match(unsigned literal, unsigned long long /*from*/, unsigned long long to,
                      unsigned /*flags*/, void* context) {
    Piece& piece = *static_cast<Piece*>(context);
    const size_t end = piece.offset + to;
    if (!piece.last_bytes.contains(end - 1)) return 0;
    try {
      const size_t size = piece.engine.literals_[literal].text.size();
      return piece.found({{end - size, end}, literal}) ? 0 : 1;
    } catch (...) {
      piece.thrown = std::current_exception();
      return 1;
    }
  }

  bool scan_piece(std::string_view bytes, Piece piece) const {
    thread_local Scratch scratch;
    const hs_error_t status =
        hs_scan(database_.get(), bytes.data(), static_cast<unsigned>(bytes.size()), 0,
                scratch.fit_for(database_.get(), serial_), on_match, &piece);
    if (piece.thrown) std::rethrow_exception(piece.thrown);
    if (status != HS_SUCCESS && status != HS_SCAN_TERMINATED) {
      throw std::logic_error("Vectorscan failed with code " + std::to_string(status));
    }
    return status == HS_SUCCESS;
  }

  static inline std::atomic<uint64_t> serials{0};

  const std::vector<Literal>& literals_;
  std::unique_ptr<hs_database_t, hs_error_t (*)(hs_database_t*)> database_;
  size_t longest_;
  uint64_t serial_ = ++serials;
};

}  // namespace

std::unique_ptr<LiteralEngine> vectorscan_engine(const std::vector<Literal>& literals,
                                                 LiteralSet::Report report) {
  // Past these, compiling takes seconds or fails.
  constexpr size_t most_literals = 10'000;
  constexpr size_t longest_literal = 1'000;
  if (literals.size() > most_literals || hs_valid_platform() != HS_SUCCESS) return nullptr;

  const unsigned once = report == LiteralSet::Report::at_least_once ? HS_FLAG_SINGLEMATCH : 0;
  std::vector<const char*> texts;
  std::vector<size_t> sizes;
  std::vector<unsigned> flags;
  for (const Literal& literal : literals) {
    if (literal.text.size() > longest_literal || literal.text[0] == '\0') return nullptr;
    texts.push_back(literal.text.data());
    sizes.push_back(literal.text.size());
    flags.push_back(once | (literal.ignore_case ? HS_FLAG_CASELESS : 0));
  }
  std::vector<unsigned> ids(literals.size());
  std::iota(ids.begin(), ids.end(), 0U);

  hs_database_t* database = nullptr;
  hs_compile_error_t* error = nullptr;
  if (hs_compile_lit_multi(texts.data(), flags.data(), ids.data(), sizes.data(),
                           static_cast<unsigned>(ids.size()), HS_MODE_BLOCK, nullptr, &database,
                           &error) != HS_SUCCESS) {
    hs_free_compile_error(error);
    return nullptr;
  }
  return std::make_unique<Vectorscan>(literals, database, std::ranges::max(sizes));
}

}  // namespace rewright::match

#else

std::unique_ptr<rewright::match::LiteralEngine> rewright::match::vectorscan_engine(
    const std::vector<Literal>& /*literals*/, LiteralSet::Report /*report*/) {
  return nullptr;
}

#endif
