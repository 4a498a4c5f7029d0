#include "lang/python/index/binder.h"
#include "lang/python/index/dotted.h"
#include "lang/python/index/library.h"
#include "lang/python/index/program.h"
#include "lang/python/index/resolver.h"

namespace rewright::lang::python::index {
namespace {

class PythonProgram final : public Program {
 public:
  PythonProgram(std::shared_ptr<const PythonModules> modules, ReadText read, WordSet focus)
      : library_(std::move(modules), std::move(read), std::move(focus)) {}

  std::shared_ptr<const Module> file(std::string_view path, std::string_view text,
                                     const WordSet& also) const override {
    return library_.file(path, text, also);
  }

  std::shared_ptr<Module> sample(std::string_view path, std::string_view text) const override {
    std::shared_ptr<Module> module = read_module(text, nullptr);
    module->path = path;
    module->identity = "<sample>";
    module->is_sample = true;
    return module;
  }

  Meanings named(std::string_view dotted) const override {
    Meanings all;
    // The longest part that names a module, so that a function of the same name does not win.
    for (std::string_view head = dotted; !head.empty() && all.empty();
         head = dotted::parent(head)) {
      for (const std::string& stem : library_.modules().find_all(head)) {
        const Meanings found = Resolver(library_, stem)
                                   .descend({{Meaning::Kind::module, identity_of_stem(stem)}},
                                            dotted::below(dotted, head));
        all.insert(all.end(), found.begin(), found.end());
      }
    }
    all.push_back({Meaning::Kind::outside, std::string(dotted)});
    return all;
  }

  Meanings mentioned(const Module& context, std::string_view dotted,
                     bool uses_bindings) const override {
    Resolver resolver(library_, context.path);
    const std::string_view root = dotted::first(dotted);
    const Id variable = uses_bindings ? context.variable_in(0, root) : no_id;
    if (variable != no_id) {
      return resolver.descend(resolver.values({{{}, "", &context, variable}}),
                              dotted::below(dotted, root));
    }
    std::string_view head = dotted;
    const std::string* stem = nullptr;
    while (!head.empty() && (stem = library_.modules().find(head, context.path)) == nullptr) {
      head = dotted::parent(head);
    }
    const Meaning start = stem != nullptr ? Meaning{Meaning::Kind::module, identity_of_stem(*stem)}
                                          : Meaning{Meaning::Kind::outside};
    return resolver.descend({start}, dotted::below(dotted, head));
  }

  Meanings meanings(const Module& module, const Reference& reference, size_t parts) const override {
    return Resolver(library_, module.path).meanings(module, reference, parts);
  }

  Meaning imported(const Module& module, const ImportStatement& statement,
                   const std::vector<Span>& path, size_t parts) const override {
    return Resolver(library_, module.path).imported(module, statement, module.spell(path, parts));
  }

  Members members(const Module& context, const Meanings& owners,
                  std::string_view name) const override {
    return Resolver(library_, context.path).members(owners, name);
  }

  Members free_name(const Module& module, std::string_view name) const override {
    return Resolver(library_, module.path).free_name(module, name);
  }

  Meanings values(const Module& context, const Members& members) const override {
    return Resolver(library_, context.path).values(members);
  }

  bool derives(const Meaning& type, std::string_view base) const override {
    return Resolver(library_, "").derives(type, base);
  }

 private:
  Library library_;
};

}  // namespace

std::unique_ptr<Program> python_program(std::shared_ptr<const PythonModules> modules, ReadText read,
                                        WordSet focus) {
  return std::make_unique<PythonProgram>(std::move(modules), std::move(read), std::move(focus));
}

}  // namespace rewright::lang::python::index
