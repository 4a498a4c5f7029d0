#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rewright/spec/program.h"
#include "rewright/tree/stored_tree.h"

// What a commit's message says about the run that made it. docs/record.md has the format.
namespace rewright::land {

constexpr std::string_view trailer_key = "Rewright-Transform:";

/// One of the commits of a run that was split.
struct Part {
  size_t number = 1;
  size_t count = 1;
  tree::PathSet files;  ///< Before the run and after it.
};

struct Record {
  std::string version;  ///< Of rewright.
  std::string id;       ///< The parts of one run share it.
  std::vector<spec::Transform> transforms;
  /// The other options that shape the result, by their names. A switch has no values.
  std::map<std::string, std::vector<std::string>> options;
  /// A hash of each built-in transform and installed dictionary, by name.
  std::map<std::string, std::string> installed;
  std::vector<std::string> formatted;  ///< The globs of --formatter, without the commands.
  tree::StoredSelection selection;
  std::optional<Part> part;
};

std::map<std::string, std::string> hashes_of_installed(const spec::Program& program);

/// Readable JSON in ASCII, with no empty line. Throws Error for text that is not UTF-8.
std::string record_text(const Record& record);
/// Equal for two runs of the same rules on the same selection.
std::string recipe_of(Record record);
/// `description`, then the record, then the trailer. Throws Error unless it can be read back.
std::string message_with(std::string_view description, const Record& record);

/// There are several where commits were squashed. Throws Error, which names `source`, for one that
/// is damaged or of a later version.
std::vector<Record> records_in(std::string_view message, const std::string& source);

}  // namespace rewright::land
