"""Groups: a name, one link, its members and their record. They last for good, so they are kept in SQL."""
