// The package has no types for the entry that replaces the global IndexedDB.
declare module 'fake-indexeddb/auto';
