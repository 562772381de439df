#include "core/store/migrations.h"

namespace leto::migration {

Statements forGuards()
{
    return {};
}

} // namespace leto::migration
