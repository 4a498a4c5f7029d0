#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

// A view of a text can take a hundred times its size. Under the limit none may take much more than
// the text itself, and one that would throws TooDense.
namespace rewright::syntax {

/// The limit holds, on all threads, while one of these lives.
class MemoryLimit {
 public:
  MemoryLimit();
  ~MemoryLimit();
  MemoryLimit(const MemoryLimit&) = delete;
  MemoryLimit& operator=(const MemoryLimit&) = delete;
};

/// The bytes that one view of a text may take, or SIZE_MAX.
size_t room_for(size_t text_size);
void require_room(size_t bytes, size_t text_size);

/// Call it before adding to one of a view's lists. A long list gets all its room at once, which
/// costs nothing until it is filled, where growing would hold two copies.
template <typename Entry>
void make_room(std::vector<Entry>& list, size_t text_size) {
  constexpr size_t long_list = size_t{4} << 20;
  if (list.size() < list.capacity() || list.size() < long_list / sizeof(Entry)) return;
  require_room((list.size() + 1) * sizeof(Entry), text_size);
  if (room_for(text_size) != SIZE_MAX) list.reserve(room_for(text_size) / sizeof(Entry));
}

}  // namespace rewright::syntax
