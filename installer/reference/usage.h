#pragma once

#include "app/cli/syntax.h"

#include <QStringList>

namespace leto::reference {

/// A program, a family of commands or a command, as its own option definitions describe it.
struct Usage {
    /// "letoctl", "env", "list"
    QStringList words;
    QString summary{};
    QString synopsis{};
    QStringList paragraphs{};
    std::vector<cli::Parameter> parameters{};
    QStringList examples{};
    std::vector<Usage> commands{};
};

/// Of leto, letod or letoctl. The options of a program hold for its commands too.
std::optional<Usage> usageOfProgram(const QString &name);

QStringList namesOf(const cli::Parameter &option);
QStringList choicesOf(const cli::Parameter &parameter);
bool takesPath(const cli::Parameter &parameter);

} // namespace leto::reference
