#pragma once

#include "app/cli/session.h"
#include "app/cli/status.h"
#include "app/cli/syntax.h"

namespace leto::cli {

/// The headings of the program's help, in order.
enum class Topic { Namespaces, Items, Plans, Releases, Proposals, Environments, Applications, Administration };

/// To add a command, put a file in commands/ that derives from this and ends in LETO_COMMAND.
class Command {
public:
    virtual ~Command() = default;

    /// One line, with no full stop.
    virtual QString summary() const = 0;
    virtual void define(Syntax &syntax) = 0;
    /// Called once the members that define() bound are filled.
    virtual Result<Status> run(Session &session) = 0;
    /// With a pattern as its ADDRESS, a command runs once for each namespace that matches, and the changes that those
    /// runs deliver() become one. A command that reads patterns itself returns false.
    virtual bool runsForEachMatch() const { return true; }
    /// Whether it runs for this one.
    virtual bool appliesTo(const NamespaceInfo & /*info*/) const { return true; }
};

struct CommandInfo {
    /// One word, or two for a member of a family: "env list".
    std::string_view name;
    Topic topic;
    std::unique_ptr<Command> (*create)();
};

/// Sorted by topic and name.
std::span<const CommandInfo> commands();
const CommandInfo *findCommand(std::string_view name);
bool registerCommand(const CommandInfo &info);

} // namespace leto::cli

#define LETO_COMMAND(Class, name, topic)                                                                               \
    [[maybe_unused]] const bool registered##Class =                                                                    \
        registerCommand({name, topic, []() -> std::unique_ptr<Command> { return std::make_unique<Class>(); }})
