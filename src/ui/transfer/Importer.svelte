<input class="visually-hidden" type="file" aria-label="Import files" multiple />
