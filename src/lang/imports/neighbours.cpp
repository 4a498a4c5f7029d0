#include "rewright/lang/neighbours.h"

#include "lang/imports/code_units.h"
#include "rewright/text/path.h"
#include "rewright/text/word_list.h"

namespace rewright::lang {

const finder::TreeView& Neighbours::tree() {
  std::call_once(opened_, [this] { tree_ = &open_(); });
  return *tree_;
}

const Neighbours::Answers& Neighbours::ask(std::string_view extensions, std::string_view name,
                                           Question question) {
  const std::lock_guard lock(mutex_);
  const auto [entry, is_new] = answers_.try_emplace({std::string(extensions), std::string(name)});
  Answers& all = entry->second;
  if (!is_new) return all;
  match::Needles needles;
  needles.add(name);
  std::mutex adding;
  tree().search(
      needles, [&](std::string_view path) { return is_among(extension(path), extensions); },
      [&](const syntax::Document& file) {
        Answers found;
        if (file.format() == syntax::Format::notebook) {
          for (const CodeUnit& cells : CodeUnit::all_in(file))
            question({file.path(), cells.text(), cells.language()}, name, found);
        } else {
          question(file, name, found);
        }
        const std::lock_guard adding_lock(adding);
        all.merge(found);
      });
  return all;
}

bool Neighbours::has_stem(std::string_view stem) {
  std::call_once(listed_, [this] {
    for (const std::string& path : tree().files()) {
      stems_.insert(file_name(parent_path(path)));
      stems_.insert(file_name(path).substr(0, file_name(path).find('.')));
    }
  });
  return stems_.contains(stem);
}

}  // namespace rewright::lang
