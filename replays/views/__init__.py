"""The pages: watching, sharing, publishing, uploading and browsing."""
