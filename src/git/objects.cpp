#include "rewright/git/objects.h"

#include <algorithm>
#include <charconv>

#include "rewright/git/run.h"
#include "rewright/text/ascii.h"
#include "rewright/text/error.h"
#include "rewright/text/escape.h"
#include "rewright/text/lines.h"

namespace rewright::git {
namespace {

bool has_whole_line(std::string_view reply) { return is_one_of('\n', reply); }

/// The size in a reply that starts "ID TYPE SIZE". Nothing for one like "ID missing".
std::optional<size_t> stated_size(std::string_view reply) {
  const std::string_view header = reply.substr(0, reply.find('\n'));
  size_t size = 0;
  const auto parsed =
      std::from_chars(header.data() + (header.rfind(' ') + 1), header.data() + header.size(), size);
  return parsed.ec == std::errc() ? std::optional(size) : std::nullopt;
}

Id in_hex(std::string_view bytes) {
  constexpr std::string_view digits = "0123456789abcdef";
  Id id(2 * bytes.size(), '0');
  for (size_t at = 0; at < bytes.size(); ++at) {
    id[2 * at] = digits[static_cast<unsigned char>(bytes[at]) >> 4];
    id[2 * at + 1] = digits[static_cast<unsigned char>(bytes[at]) & 15];
  }
  return id;
}

/// Each item is a mode, a space, a name, a NUL and the id's bytes.
Folder parse_folder(const Id& id, std::string_view bytes) {
  const size_t id_size = id.size() / 2;
  const auto refuse = [&] { fail("git's tree {} is damaged\n  help: run `git fsck`", id); };
  Folder folder;
  while (!bytes.empty()) {
    const size_t space = bytes.find(' ');
    const size_t end = bytes.find('\0');
    if (end == bytes.npos || space > end || bytes.size() <= end + id_size) refuse();
    std::string name(Span{space + 1, end}.of(bytes));
    Node node{mode_of(bytes.substr(0, space)), in_hex(bytes.substr(end + 1, id_size))};
    // A name such as .. would lead out of any folder that the tree is written to.
    if (name.empty() || name == "." || name == ".." || is_one_of('/', name)) refuse();
    if (node.mode == Mode::folder) name += '/';
    if (!folder.items.empty() && folder.items.back().name >= name) refuse();
    folder.items.push_back({std::move(name), std::move(node)});
    bytes.remove_prefix(end + 1 + id_size);
  }
  return folder;
}

std::string tree_line(std::string_view name, const Node& node) {
  const std::string_view type = node.mode == Mode::folder      ? "tree"
                                : node.mode == Mode::submodule ? "commit"
                                                               : "blob";
  return fmt::format("{:o} {} {}\t{}", static_cast<uint32_t>(node.mode), type, node.id, name) +
         '\0';
}

}  // namespace

std::string short_id(const Id& id) { return id.substr(0, 10); }

Mode mode_of(std::string_view digits) {
  uint32_t bits = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), bits, 8);
  const uint32_t type = bits & 0170000;
  // Early versions of git stored more of a file's permissions.
  if (type == 0100000) return (bits & 0100) != 0 ? Mode::executable : Mode::file;
  return static_cast<Mode>(type);
}

Node Folder::find(std::string_view name) const {
  for (auto item = std::ranges::lower_bound(items, name, {}, &Item::name);
       item != items.end() && item->name.starts_with(name); ++item) {
    const size_t slash = item->node.mode == Mode::folder ? 1 : 0;
    if (item->name.size() == name.size() + slash) return item->node;
  }
  return {};
}

std::string Commit::title() const {
  return short_id(id) + ' ' + in_quotes(message.substr(0, message.find('\n')));
}

// One request for many objects saves waking git for each.
std::vector<std::string> Objects::read(const std::vector<Id>& ids, std::string_view type,
                                       size_t max_size) {
  std::unique_ptr<os::Process> reader;
  {
    const std::lock_guard lock(cache_mutex_);
    if (!idle_readers_.empty()) {
      reader = std::move(idle_readers_.back());
      idle_readers_.pop_back();
    }
  }
  if (!reader) reader = std::make_unique<os::Process>(work_tree().command({"cat-file", "--batch"}));
  std::vector<std::string> contents;
  size_t at = 0;
  bool is_too_large = false;
  const auto take_objects = [&](std::string_view reply) {
    while (contents.size() < ids.size() && has_whole_line(reply.substr(at))) {
      const std::string_view rest = reply.substr(at);
      const Id& id = ids[contents.size()];
      const std::optional<size_t> size = stated_size(rest);
      if (!size || !rest.starts_with(fmt::format("{} {} ", id, type))) {
        fail("git does not have the {} {}\n  help: if the clone is shallow, fetch more history",
             type, id);
      }
      is_too_large = *size > max_size;
      const size_t start = rest.find('\n') + 1;
      if (is_too_large || rest.size() <= start + *size) return is_too_large;
      contents.emplace_back(rest.substr(start, *size));
      at += start + *size + 1;
    }
    return contents.size() == ids.size();
  };
  take_objects(reader->exchange(join(ids, "\n") + '\n', take_objects));
  // The reader is dropped then, with the rest of its reply.
  if (is_too_large) return {};
  if (contents.size() < ids.size()) fail_as_git_did("cat-file", reader->finish());
  const std::lock_guard lock(cache_mutex_);
  idle_readers_.push_back(std::move(reader));
  return contents;
}

// A plan reads each file that it edits several times, and a branch's commits share most files.
Objects::Blob Objects::blob(const Id& id, size_t max_size) {
  constexpr size_t most_cached = size_t{256} << 20;
  {
    const std::lock_guard lock(cache_mutex_);
    if (const auto known = blobs_.find(id); known != blobs_.end()) {
      return known->second->size() <= max_size ? known->second : nullptr;
    }
  }
  std::vector<std::string> content = read({id}, "blob", max_size);
  if (content.empty()) return nullptr;
  Blob found = std::make_shared<const std::string>(std::move(content[0]));
  const std::lock_guard lock(cache_mutex_);
  cached_bytes_ += found->size();
  if (cached_bytes_ > most_cached) {
    blobs_.clear();
    cached_bytes_ = found->size();
  }
  blobs_.emplace(id, found);
  return found;
}

const Folder& Objects::folder(const Id& id) {
  {
    const std::lock_guard lock(cache_mutex_);
    if (const auto known = folders_.find(id); known != folders_.end()) return known->second;
  }
  Folder parsed = parse_folder(id, read({id}, "tree").at(0));
  const std::lock_guard lock(cache_mutex_);
  return folders_.try_emplace(id, std::move(parsed)).first->second;
}

void Objects::load_folders_below(const Id& tree) {
  for (std::vector<Id> level = {tree}; !level.empty();) {
    std::vector<Id> next;
    std::vector<Id> unknown;
    for (const Id& id : level) {
      const std::vector<Folder::Item>& items = folder(id).items;
      const std::lock_guard lock(cache_mutex_);
      for (const Folder::Item& item : items) {
        if (item.node.mode != Mode::folder) continue;
        next.push_back(item.node.id);
        if (!folders_.contains(item.node.id)) unknown.push_back(item.node.id);
      }
    }
    level = std::move(next);
    if (unknown.empty()) continue;
    const std::vector<std::string> contents = read(unknown, "tree");
    const std::lock_guard lock(cache_mutex_);
    for (size_t index = 0; index < unknown.size(); ++index) {
      folders_.try_emplace(unknown[index], parse_folder(unknown[index], contents[index]));
    }
  }
}

Commit Objects::commit(const Id& id) {
  const std::string bytes = read({id}, "commit").at(0);
  const size_t gap = std::min(bytes.find("\n\n"), bytes.size());
  Commit found{.id = id, .message = bytes.substr(std::min(gap + 2, bytes.size()))};
  for (const std::string_view line : split_lines(std::string_view(bytes).substr(0, gap))) {
    const std::string_view key = line.substr(0, line.find(' '));
    const std::string_view value = trim(line.substr(key.size()));
    if (key == "tree" && found.tree.empty()) found.tree = value;
    if (key == "parent") found.parents.emplace_back(value);
    if (key == "author" || key == "committer" || key == "encoding") {
      found.authorship.append(line).append("\n");
    }
  }
  return found;
}

Node Objects::find(const Id& tree, std::string_view path) {
  Node node{Mode::folder, tree};
  if (path.empty()) return node;
  for (const std::string_view name : split(path, '/')) {
    if (node.mode != Mode::folder) return {};
    node = folder(node.id).find(name);
  }
  return node;
}

Nodes Objects::find_all(const Id& tree, const std::vector<std::string>& paths) {
  Nodes nodes;
  for (const std::string& path : paths) {
    const Node node = find(tree, path);
    nodes[path] = node.mode == Mode::folder ? Node() : node;
  }
  return nodes;
}

Nodes Objects::differences(const Id& from, const Id& to) const {
  Nodes nodes;
  if (from == to) return nodes;
  const std::string output = output_of(
      work_tree(), {"diff-tree", "-r", "-z", "--no-renames", "--ignore-submodules=none", from, to});
  // Each is ":MODE MODE ID ID STATUS", and then the path.
  const std::vector<std::string_view> records = records_of(output);
  for (size_t at = 0; at + 1 < records.size(); at += 2) {
    const std::vector<std::string_view> fields = split(records[at], ' ');
    const Mode mode = mode_of(fields.at(1));
    nodes.emplace(records[at + 1], mode == Mode::absent ? Node{} : Node{mode, Id(fields.at(3))});
  }
  return nodes;
}

Id Objects::ask_writer(const std::vector<std::string>& arguments, std::string_view request) {
  os::Command command = work_tree().command(arguments);
  command.environment.emplace_back("GIT_FLUSH=1");
  os::Process& writer = writers_.try_emplace(arguments, std::move(command)).first->second;
  Id id = writer.exchange(request, has_whole_line);
  if (!has_whole_line(id)) {
    const os::Completed result = writer.finish();
    writers_.erase(arguments);
    fail_as_git_did(arguments.front(), result);
  }
  id.pop_back();
  return id;
}

Id Objects::write_object(std::string_view type, std::string_view content) {
  const std::lock_guard lock(write_mutex_);
  if (!scratch_) scratch_.emplace();
  return ask_writer({"hash-object", "-w", "--stdin-paths", "--no-filters", "-t", std::string(type)},
                    scratch_->write("object", content) + '\n');
}

Id Objects::write_blob(std::string_view content) { return write_object("blob", content); }

Id Objects::write_commit(const Id& tree, const std::vector<Id>& parents, const Commit* model) {
  std::string content = "tree " + tree + '\n';
  for (const Id& parent : parents) content += "parent " + parent + '\n';
  content += model != nullptr
                 ? model->authorship + '\n' + model->message
                 : "author rewright <> 0 +0000\ncommitter rewright <> 0 +0000\n\nMigrated\n";
  return write_object("commit", content);
}

// The depth is bounded by the length of the changed paths.
Id Objects::write_folder(const Id& old_id, Nodes::const_iterator begin, Nodes::const_iterator end,
                         size_t prefix_size) {
  std::map<std::string, Node> items;
  if (!old_id.empty()) {
    for (const Folder::Item& item : folder(old_id).items) items.emplace(item.name, item.node);
  }
  while (begin != end) {
    const std::string& path = begin->first;
    const size_t slash = path.find('/', prefix_size);
    if (slash == path.npos) {
      items[path.substr(prefix_size)] = begin++->second;
      continue;
    }
    const std::string_view prefix = std::string_view(path).substr(0, slash + 1);
    const auto next =
        std::find_if(begin, end, [&](const auto& each) { return !each.first.starts_with(prefix); });
    Node& node = items[std::string(prefix.substr(prefix_size))];
    node.id = write_folder(node.id, begin, next, prefix.size());
    node.mode = node.id.empty() ? Mode::absent : Mode::folder;
    begin = next;
  }
  std::erase_if(items, [](const auto& item) { return !item.second.exists(); });
  if (items.empty() && prefix_size > 0) return {};

  std::string request;
  for (const auto& [name, node] : items) {
    if (items.contains(name + '/')) fail("{} would be both a file and a folder", name);
    request += tree_line(name.substr(0, name.find('/')), node);
  }
  const std::lock_guard lock(write_mutex_);
  return ask_writer({"mktree", "-z", "--missing", "--batch"}, request + '\0');
}

Id Objects::write_tree(const Id& tree, const Nodes& changes) {
  if (changes.empty() && !tree.empty()) return tree;
  return write_folder(tree, changes.begin(), changes.end(), 0);
}

}  // namespace rewright::git
