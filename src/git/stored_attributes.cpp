#include "rewright/git/stored_attributes.h"

#include "rewright/text/path.h"

namespace rewright::git {

void StoredAttributes::copy_file_of(std::string_view folder) {
  if (!copied_folders_.emplace(folder).second) return;
  const std::string path = join_path(folder, Attributes::file_name);
  const Node node = objects_.find(tree_, path);
  if (!node.is_file()) return;
  copies_->write(path, *objects_.blob(node.id));
  attributes_.add_folder(folder);
}

FileAttributes StoredAttributes::of(const std::string& path) {
  const std::lock_guard lock(mutex_);
  if (!copies_) {
    copies_.emplace();
    // Git looks in the index for a file that the folder lacks, so it is given none.
    stand_in_ = {copies_->path(), objects_.work_tree().git_directory, true,
                 copies_->path() + "/.gitattributes-no-index"};
    copy_file_of("");
    attributes_.add_top_files(objects_.repository().outer_attribute_files());
  }
  for (std::string_view folder = parent_path(path); !folder.empty(); folder = parent_path(folder)) {
    copy_file_of(folder);
  }
  return attributes_.of(path);
}

}  // namespace rewright::git
