#include "core/formats/files.h"
#include "installer/reference/writers.h"

#include <cstdio>

namespace leto::reference {
namespace {

Result<> writeReference(const QString &name)
{
    const std::optional<Usage> program = usageOfProgram(name);
    if (!program)
        return fail(ErrorKind::Invalid, QStringLiteral("Usage: write_reference leto|letod|letoctl"));
    LETO_CHECK(writeFile(name + ".1", toUtf8(manualPage(*program, LETO_VERSION))));
    LETO_CHECK(writeFile(name + ".bash", toUtf8(bashCompletion(*program))));
    return writeFile(name + ".zsh", toUtf8(zshCompletion(*program)));
}

} // namespace
} // namespace leto::reference

/// Writes a program's manual page and completions into the current folder.
int main(int argc, char **argv)
{
    const leto::Result<> written = leto::reference::writeReference(argc == 2 ? argv[1] : "");
    if (!written)
        std::fprintf(stderr, "%s\n", leto::toUtf8(written.error().message).c_str());
    return written ? 0 : 1;
}
