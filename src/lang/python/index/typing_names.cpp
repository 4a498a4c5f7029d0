#include "lang/python/index/typing_names.h"

#include "lang/python/index/dotted.h"
#include "rewright/text/word_list.h"

namespace rewright::lang::python::index {

void TypingNames::note(const Module& module, const ImportStatement& statement) {
  const auto is_typing = [&](const std::vector<Span>& path) {
    return path.size() == 1 && is_among(module.at(path.front()), "typing typing_extensions");
  };
  if (statement.dots > 0 || (statement.is_from && !is_typing(statement.path))) return;
  has_all_ |= !statement.star.empty();
  for (const Id id : statement.items) {
    const ImportItem& item = module.import_items[id];
    const std::string_view local = module.at(module.references[item.binding].parts.front());
    if (statement.is_from) {
      names_[local] = module.at(item.path.front());
    } else if (is_typing(item.path)) {
      modules_.insert(local);
    }
  }
}

std::string_view TypingNames::name_of(std::string_view expression) const {
  constexpr size_t longest_name = 100;
  if (expression.size() > longest_name) return {};
  if (dotted::has_parent(expression)) {
    return modules_.contains(dotted::parent(expression)) ? dotted::last(expression) : "";
  }
  const auto found = names_.find(expression);
  return found != names_.end() ? found->second : has_all_ ? expression : "";
}

bool TypingNames::is_generic(std::string_view expression) const {
  return is_among(name_of(expression),
                  "AbstractSet AsyncGenerator AsyncIterable AsyncIterator Awaitable Callable "
                  "ClassVar Collection Coroutine DefaultDict Deque Dict Final FrozenSet Generator "
                  "Iterable Iterator List Mapping MutableMapping MutableSequence MutableSet "
                  "Optional Sequence Set Tuple Type Union");
}

}  // namespace rewright::lang::python::index
