#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "commit/site.h"
#include "commit/steps.h"

namespace rewright::commit {

/// Gives a step's new content from its old. Threads call it at once.
using Rewrite = std::function<std::string(const Step& step, std::string_view content)>;

/// Carries out the steps of an apply or an undo. `begin` must leave `run` in the journal as
/// started. After any failure or signal before the end, everything is put back.
Outcome transact(Site& site, Run& run, const Steps& steps, const Rewrite& rewrite,
                 const std::function<void()>& begin);

[[noreturn]] void fail_as_changed(const std::string& path);

/// Completes a run that is in its finishing phase.
void finish(Site& site, Run& run, const Steps& steps);

/// Puts back the originals of a run that is not finishing, by renames alone, and leaves it in the
/// started phase. It may itself be stopped anywhere and called again. Throws Error rather than
/// overwrite what someone else has written since.
void roll_back(Site& site, Run& run, const Steps& steps);

}  // namespace rewright::commit
