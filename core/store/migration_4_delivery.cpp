#include "core/store/migrations.h"

namespace leto::migration {

Statements forDelivery()
{
    return {};
}

} // namespace leto::migration
