# Sheet files to pages, frames and clips.
