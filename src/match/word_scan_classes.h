#pragma once

#include <cstdint>

#include "rewright/match/word_scan.h"

namespace rewright::match::words {

constexpr size_t block_size = 64;

/// What the bytes of one block are: a bit for each, the first byte lowest.
struct ByteClasses {
  uint64_t lower;
  uint64_t upper;
  uint64_t digit;
  uint64_t underscore;
  uint64_t backslash;
};

/// Reads `count` whole blocks.
using Classifier = void (*)(const char* bytes, size_t count, ByteClasses* classes);

Classifier classifier_for(InstructionSet instructions);

}  // namespace rewright::match::words
