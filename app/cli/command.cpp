#include "app/cli/command.h"

namespace leto::cli {
namespace {

std::vector<CommandInfo> &registeredCommands()
{
    static std::vector<CommandInfo> list;
    return list;
}

} // namespace

std::span<const CommandInfo> commands()
{
    return registeredCommands();
}

const CommandInfo *findCommand(std::string_view name)
{
    const auto found = std::ranges::find(registeredCommands(), name, &CommandInfo::name);
    return found == registeredCommands().end() ? nullptr : &*found;
}

bool registerCommand(const CommandInfo &info)
{
    const auto place = [](const CommandInfo &command) { return std::pair(command.topic, command.name); };
    registeredCommands().insert(std::ranges::upper_bound(registeredCommands(), place(info), {}, place), info);
    return true;
}

} // namespace leto::cli
