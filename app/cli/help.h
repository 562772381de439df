#pragma once

#include "app/cli/command.h"

namespace leto::cli {

/// "letoctl get ADDRESS [KEY] [OPTIONS]"
std::string usageOf(const CommandInfo &info, const Syntax &syntax);

QString programSummary();
/// What holds for every command: addresses and the exit status.
QStringList programNotes();

/// The list of commands: all of them, or those of one family such as "env".
void printProgramHelp(Output &output, std::string_view family = {});
void printCommandHelp(Output &output, const CommandInfo &info);

} // namespace leto::cli
