#include "rewright/os/process.h"
#include "testing/catch.h"

namespace rewright::os {
namespace {

const std::string more_than_a_pipe_holds(size_t{1} << 20, 'x');

TEST_CASE("a program gets its input, and both of its outputs are kept") {
  const Completed done = run({{"sh", "-c", "cat; echo oops >&2; exit 3"}}, more_than_a_pipe_holds);
  CHECK(done.status == 3);
  CHECK((done.output == more_than_a_pipe_holds));
  CHECK(done.errors == "oops\n");
}

TEST_CASE("a program may leave its input unread") {
  CHECK(run({{"true"}}, more_than_a_pipe_holds).succeeded());
}

TEST_CASE("a missing program is a failure that names it") {
  const Completed done = run({{"/no/such/program"}}, "input");
  CHECK(done.status == Completed::not_started);
  CHECK(done.errors == "cannot run /no/such/program: No such file or directory");
}

TEST_CASE("variables are set and unset") {
  CHECK(run({{"sh", "-c", "echo $A ${HOME-unset}"}, {"A=1", "HOME"}}).output == "1 unset\n");
}

TEST_CASE("a program answers one request after another") {
  Process process({{"sh", "-c", "read a; echo \"<$a>\"; read b; echo \"[$b]\""}});
  const auto is_line = [](std::string_view reply) { return reply.ends_with('\n'); };
  CHECK(process.exchange("one\n", is_line) == "<one>\n");
  CHECK(process.exchange("two\n", is_line) == "[two]\n");
  CHECK(process.exchange("three\n", is_line).empty());
}

}  // namespace
}  // namespace rewright::os
