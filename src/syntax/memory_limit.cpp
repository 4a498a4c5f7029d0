#include "rewright/syntax/memory_limit.h"

#include <atomic>

#include "rewright/text/error.h"

namespace rewright::syntax {
namespace {

std::atomic<int> living_limits = 0;

}  // namespace

MemoryLimit::MemoryLimit() { ++living_limits; }

MemoryLimit::~MemoryLimit() { --living_limits; }

size_t room_for(size_t text_size) {
  constexpr size_t for_any_text = size_t{44} << 20;
  return living_limits > 0 ? for_any_text + text_size + text_size / 2 : SIZE_MAX;
}

void require_room(size_t bytes, size_t text_size) {
  if (bytes > room_for(text_size)) throw TooDense();
}

}  // namespace rewright::syntax
