fn greeting() {
    `café
Zoë`
}
