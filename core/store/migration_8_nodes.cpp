#include "core/store/migrations.h"

namespace leto::migration {

Statements forNodes()
{
    return {};
}

} // namespace leto::migration
