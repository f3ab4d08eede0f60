description: Publishing and installing packages.
rules:
  - id: no-publish
    match:
      - run:
          - "{npm,pnpm,yarn,bun,deno,jsr,lerna,changeset,vsce,cargo,poetry,uv,hatch,flit,pdm,maturin} publish"
          - npm unpublish
          - yarn npm publish
          - twine upload
          - "{gem,helm,nuget,docker,podman,buildah,crane,oras} push"
          - "{docker,podman} {image,compose,manifest} push"
          - "{docker,podman} {build,buildx,compose} --push"
          - docker buildx --output=*{type=registry,push=true}*
          - skopeo copy * docker://*
          - sbt publish{,Signed}
          - semantic-release
          - cargo release --execute
          - rake release
          - dotnet nuget push
          - "{dart,flutter} pub publish"
          - mix hex.publish
          - pod trunk push
          - gh release create
      - { run: [gradle, gradlew], args: ["{,*:}publish*", "!*ToMavenLocal"] }
      - { run: goreleaser release, options: { snapshot: false } }
      - { run: [mvn, mvnw], args: [deploy, "release:perform"] }
    except: [{ options: { dry-run: true } }, { options: { help: true } }]
    action: ask
    why: A release is public at once, and most registries never take one back.
    fix: Prepare the release and let the user publish it.
    examples:
      refuses: [npm publish --access public, python -m twine upload dist/*]
      allows: [npm publish --dry-run, npm pack]

  - id: no-global-installs
    match:
      run:
        - "{npm,pnpm,bun} {install,add} --global"
        - yarn global add
        - "{brew,apt,apt-get,dnf,yum,cargo,pipx,gem} install"
        - uv tool install
        - pip install --user
        - pip install --break-system-packages
    except: [{ via: [ssh, docker, podman, kubectl] }, { run: ["* --help", cargo install --list] }]
    action: ask
    why: This changes the user's machine, not the project.
    fix: Add it to the project's own dependencies, or run it once with npx or uvx.
    examples:
      refuses: [npm i -g typescript, sudo apt-get install -y jq]
      allows: [npm i -D typescript, npx tsc]

  - id: no-new-dependencies
    match:
      run: ["{npm,pnpm,bun,pip} install *", "{pnpm,yarn,bun,uv,poetry,cargo} add", uv pip install *, go get *]
    except: [{ args: [".", ".[[]*"] }, { run: "* --help" }]
    action: ask
    why: Each new dependency is code that the project will trust and keep up.
    fix: Tell the user which package you want, and why.
    examples:
      refuses: [npm i left-pad, python3 -m pip install requests]
      allows: [npm install, pip install -r requirements.txt, pip install -e .]
